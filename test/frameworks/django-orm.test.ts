import { checkLinks } from 'spangraph/testing';
import { test } from 'vitest';

test("Django's queries give models, and keywords, strings and options name fields", () =>
  checkLinks(`
# file: manage.py
import os
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "site_.prod")
# file: site_/base.py
AUTH_USER_MODEL = "people.Member"
PAGE = 5
# file: site_/prod.py
from .base import *
# file: people/models.py
from django.contrib.auth.models import AbstractUser
class Member(AbstractUser):
    def greet(self): ...
# file: shelf/models.py
from django.conf import settings
from django.db import models
from softly import SoftModel
class BookQuerySet(models.QuerySet):
    def thick(self):
        return self.filter(pages__gt=500)
        #                  ^ references shelf/models.py::Book.pages
class LiveManager(models.Manager):
    def newest(self):
        return self.last()
class Author(SoftModel):
    name = models.CharField()
    live = LiveManager()
    def sign(self): ...
class Genre(models.Model):
    label = models.CharField()
    live = LiveManager()
class Book(models.Model):
    pages = models.IntegerField()
    author = models.ForeignKey("Author", related_name="books")
    #                           ^ references shelf/models.py::Author
    reader = models.ForeignKey(settings.AUTH_USER_MODEL)
    genres = models.ManyToManyField(Genre)
    objects = BookQuerySet.as_manager()
    class Meta:
        ordering = ["-pages"]
        #            ^ references shelf/models.py::Book.pages
        indexes = [models.Index(fields=["author"])]
        #                                ^ references shelf/models.py::Book.author
    def lend(self): ...
# file: shelf/views.py
from django.conf import settings
from django.contrib import admin
from django.db.models import Count, Q
from django.shortcuts import get_object_or_404
from rest_framework import serializers, viewsets
from .models import Author, Book, Genre
def run(other):
    Book.objects.filter(pages=1).thick().first().author.sign()
    # ^ calls shelf/models.py::BookQuerySet.thick
    # ^ calls shelf/models.py::Author.sign
    # ^ external django.db.models.QuerySet.filter
    Author.live.newest().sign()
    # ^ calls shelf/models.py::Author.sign
    for book in Author.objects.get().books.all()[:settings.PAGE]:
    # ^ references site_/base.py::PAGE
        book.reader.greet()
        # ^ calls people/models.py::Member.greet
        book.save(update_fields=["pages"])
        # ^ references shelf/models.py::Book.pages
    get_object_or_404(Book, author__name__iexact="a").lend()
    # ^ references shelf/models.py::Author.name
    # ^ calls shelf/models.py::Book.lend
    wanted = Q(book__pages=2) | ~Q(label="x")
    # ^ references shelf/models.py::Book.pages
    # ^ references shelf/models.py::Genre.label
    Genre.objects.filter(wanted)
    Book.objects.values("pages").annotate(n=Count("genres__label"))
    # ^ references shelf/models.py::Genre.label
    Book.objects.values("pages").first().lend()
    # ^ not calls shelf/models.py::Book.lend
    Book.genres.through.objects.filter(genre__label="a")
    # ^ references shelf/models.py::Genre.label
    Book.objects.update_or_create(defaults={"pages": 3})
    # ^ references shelf/models.py::Book.pages
    other.filter(pages=1)
    # ^ not references shelf/models.py::Book.pages
class BookSerializer(serializers.ModelSerializer):
    writer = serializers.CharField(source="author.name")
    # ^ references shelf/models.py::Author.name
    cover = serializers.SerializerMethodField()
    # ^ references shelf/views.py::BookSerializer.get_cover
    class Meta:
        model = Book
        fields = ["pages", "writer"]
        # ^ references shelf/models.py::Book.pages
        # ^ references shelf/views.py::BookSerializer.writer
    def get_cover(self, obj):
        obj.pages
        # ^ references shelf/models.py::Book.pages
        self.instance.lend()
        # ^ calls shelf/models.py::Book.lend
class BookViews(viewsets.ModelViewSet):
    queryset = Book.objects.all()
    search_fields = ["^author__name"]
    # ^ references shelf/models.py::Author.name
    def lend(self):
        self.get_object().lend()
        # ^ calls shelf/models.py::Book.lend
        super().get_queryset().thick()
        # ^ calls shelf/models.py::BookQuerySet.thick
class GenreAdmin(admin.ModelAdmin):
    fieldsets = [("label", {"fields": ["label"]})]
    # ^ references shelf/models.py::Genre.label
    def rename(self, request, queryset):
        queryset.update(label="a")
        # ^ references shelf/models.py::Genre.label
admin.site.register(Genre, GenreAdmin)
`));

test("the request's user has the relations that point at it, and a view may be named like its base", () =>
  checkLinks(`
# file: club/models.py
from django.contrib.auth.models import User
from django.db import models
class Card(models.Model):
    user = models.OneToOneField(User)
    level = models.IntegerField()
# file: club/views.py
from django.views.generic import UpdateView
from club.models import Card
def home(request):
    return request.user.card.level
    # ^ references club/models.py::Card.level
class UpdateView(UpdateView):
    model = Card
    fields = ['level']
    # ^ references club/models.py::Card.level
# file: club/templates/base.html
{% if user.card.level %}{% endif %}
# ^ references club/models.py::Card.level
`));
