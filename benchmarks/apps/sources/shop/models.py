from django.db import models


class Order(models.Model):
    customer = models.CharField(max_length=40)
    status = models.CharField(max_length=10)
    total = models.IntegerField()

    def __str__(self) -> str:
        return f"Order {self.pk}"
