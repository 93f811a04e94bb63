"""A whole Django project with its admin, its users and 250 orders: `python django_site.py PORT PASSWORD`."""

import random
import sys

import django
from django.conf import settings

APPS = ["admin", "auth", "contenttypes", "sessions", "messages", "staticfiles"]
settings.configure(
    SECRET_KEY="only for benchmarks",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    STATIC_URL="/static/",
    DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "db.sqlite3"}},
    INSTALLED_APPS=[*(f"django.contrib.{app}" for app in APPS), "shop"],
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    "django.contrib.auth.context_processors.auth",
                    "django.contrib.messages.context_processors.messages",
                ]
            },
        }
    ],
)
django.setup()
urlpatterns = []


def add_data(password: str) -> None:
    from django.contrib.auth.models import Group, User
    from shop.models import Order

    User.objects.create_superuser("admin", password=password)
    User.objects.bulk_create(User(username=f"user{n:03}", email=f"u{n}@example.test") for n in range(60))
    groups = Group.objects.bulk_create(Group(name=name) for name in ("Editors", "Support", "Viewers"))
    User.objects.get(username="user042").groups.add(groups[2])

    statuses = ["cancelled"] * 12 + ["open"] * 88 + ["paid"] * 150
    random.shuffle(statuses)
    Order.objects.bulk_create(
        Order(customer=f"customer{random.randrange(1000):03}", status=status, total=random.randrange(5, 900))
        for status in statuses
    )


def main(port: str, password: str) -> None:
    from django.contrib import admin
    from django.core.management import call_command
    from django.urls import path
    from shop.models import Order

    admin.site.register(Order, list_display=["id", "customer", "status", "total"], list_filter=["status"])
    urlpatterns.append(path("admin/", admin.site.urls))
    call_command("migrate", run_syncdb=True, verbosity=0)
    add_data(password)
    call_command("runserver", f"127.0.0.1:{port}", "--noreload", "--insecure")


main(*sys.argv[1:])
