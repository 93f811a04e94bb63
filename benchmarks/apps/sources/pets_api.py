"""An API with Swagger UI at /docs, whose scripts it serves itself."""

import secrets

from fastapi_offline import FastAPIOffline
from pydantic import BaseModel


class Pet(BaseModel):
    name: str
    tags: list[str]


app = FastAPIOffline(title="Pets", swagger_ui_parameters={"validatorUrl": None})
pets: dict[str, Pet] = {}


@app.get("/pets")
def list_pets() -> dict[str, Pet]:
    return pets


@app.post("/pets")
def add_pet(pet: Pet) -> dict[str, str]:
    pet_id = f"pet-{secrets.token_hex(4)}"
    pets[pet_id] = pet
    return {"id": pet_id}
