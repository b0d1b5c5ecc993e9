import { checkLinks, toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';

test("an ERB view sees its controller's variables, helpers and the locals of a partial", () =>
  checkLinks(`
# file: app/models/story.rb
class Story
  attr_accessor :title
  def hot?; end
end
# file: app/helpers/time_helper.rb
module TimeHelper
  def ago(time); end
  def item; end
end
# file: app/controllers/stories_controller.rb
class StoriesController < ActionController::Base
  helper_method :viewer
  def show
  # ^ renders app/views/stories/show.html.erb
    @story = Story.new
  end
  def viewer; end
end
# file: app/views/stories/show.html.erb
<% if @story.hot? -%> <%= ago(viewer) %> <% end %>
# ^ calls app/models/story.rb::Story.hot?
# ^ calls app/helpers/time_helper.rb::TimeHelper.ago
# ^ calls app/controllers/stories_controller.rb::StoriesController.viewer
<%# ago(1) %> <%= render "row", item: @story %>
# ^ renders app/views/stories/_row.html.erb
# ^ not calls app/helpers/time_helper.rb::TimeHelper.ago
<%= render "story", story: (viewer ? @story : Ad.new) %>
# file: app/models/ad.rb
class Ad
  def hot?; end
end
# file: app/views/stories/_story.html.erb
<%= story.hot? %>
# ^ calls app/models/story.rb::Story.hot?
# ^ not calls app/models/ad.rb::Ad.hot?
# file: app/views/stories/_row.html.erb
<%= item.hot? %>
# ^ calls app/models/story.rb::Story.hot?
# ^ not calls app/helpers/time_helper.rb::TimeHelper.item
<%= form_with model: @story do |f| %><%= f.text_field :title %><% end %>
# ^ references app/models/story.rb::Story.title
`));

test('a Blade template sees what its view passes, through loops, includes and components', () =>
  checkLinks(`
// file: app/Album.php
<?php
namespace App;
class Song { function length() {} }
class Album {
  /** @return Song[] */
  function songs() {}
  function show(Album $album) { return view('albums.show', compact('album')); }
  // ^ renders resources/views/albums/show.blade.php
}
// file: resources/views/albums/show.blade.php
<style>@media (min-width: 1px) {}</style> {{-- {{ $album->show() }} --}}
// ^ not calls app/Album.php::Album.show
@foreach ($album->songs() as $song)
// ^ calls app/Album.php::Album.songs
  @include('albums.row')
  // ^ renders resources/views/albums/row.blade.php
@endforeach
// file: resources/views/albums/row.blade.php
{{ $song->length() }} <x-cover :of-album="$album" />
// ^ calls app/Album.php::Song.length
// ^ renders resources/views/components/cover.blade.php
// file: resources/views/components/cover.blade.php
{!! $ofAlbum->songs() !!}
// ^ calls app/Album.php::Album.songs
`));

test("Django's and Jinja's templates see their context, and use filters and macros", () =>
  checkLinks(`
# file: shop/models.py
from django.db import models
class Shelf(models.Model):
    def label(self): ...
class Book(models.Model):
    title = models.CharField()
    shelf = models.ForeignKey(Shelf, related_name='books')
# file: shop/views.py
from django import template
from django.views.generic import DetailView
from flask import render_template
from shop.models import Book, Shelf
register = template.Library()
@register.filter(name='loud')
def shout(text): ...
class ShelfView(DetailView):
    model = Shelf
    # ^ renders shop/templates/shop/shelf_detail.html
    def get_context_data(self, **kwargs):
        context = super().get_context_data(**kwargs)
        newest = Book.objects.first()
        context['newest'] = newest
        return context
def card():
    return render_template('card.j2', book=Book())
    # ^ renders shop/templates/card.j2
# file: shop/templates/shop/shelf_detail.html
{{ shelf.label|loud }} {# {{ newest.title }} #}
# ^ references shop/models.py::Shelf.label
# ^ calls shop/views.py::shout
# ^ not references shop/models.py::Book.title
{% for one in object.books.all %}{% include "shop/row.html" %}{% endfor %}
# ^ renders shop/templates/shop/row.html
# file: shop/templates/shop/row.html
{% with place=newest.shelf %}{{ place.label }} {{ one.title }}{% endwith %}
# ^ references shop/models.py::Shelf.label
# ^ references shop/models.py::Book.title
# file: shop/templates/card.j2
{% macro bold(book) %}{{ book.title }}{% endmacro %}
# ^ not references shop/models.py::Book.title
{{ bold(book.shelf.label()) }}
# ^ calls shop/templates/card.j2::bold
# ^ calls shop/models.py::Shelf.label
`));

test("a Thymeleaf template reads the getters of its controller's model", () =>
  checkLinks(`
// file: Pets.java
import java.util.List;
class Pet { public String getName() { return ""; } public boolean isTame() { return true; } }
@Controller class Pets {
  static final String VIEW = "pets/list";
  String list(Model model, List<Pet> all) {
    model.addAttribute("pets", all);
    return VIEW;
    // ^ renders templates/pets/list.html
  }
}
// file: templates/pets/list.html
<li th:if="*{tame}" th:object="\${pet}" th:each="pet, status : \${pets}">
// ^ references Pets.java::Pet.isTame
[[\${pet.name}]]</li>
// ^ references Pets.java::Pet.getName
`));

test('XAML names handlers, controls and the properties that it binds', () =>
  checkLinks(`
// file: Main.xaml
<Window x:Class="Pad.Main" xmlns:own="clr-namespace:Pad" d:DataContext="{d:DesignInstance own:Notes}">
  <own:Dial x:Name="Volume" Level="3" Turned="OnTurn" />
  // ^ references Main.xaml.cs::Dial.Level
  // ^ calls Main.xaml.cs::Main.OnTurn
  <ListBox Tag="OnTurn" ItemsSource="{Binding Path=All, Mode=OneWay}">
  // ^ references Main.xaml.cs::Notes.All
  // ^ not calls Main.xaml.cs::Main.OnTurn
    <ListBox.ItemTemplate><DataTemplate><Label Content="{Binding Title}" /></DataTemplate></ListBox.ItemTemplate>
    // ^ references Main.xaml.cs::Note.Title
  </ListBox>
</Window>
// file: Main.xaml.cs
namespace Pad;
class Note { public string Title { get; } }
class Notes { public string Title { get; } public List<Note> All { get; } }
class Dial { public int Level { get; set; } public void Reset() {} }
partial class Main { private void OnTurn() { Volume.Reset(); } }
// ^ calls Main.xaml.cs::Dial.Reset
`));

test('impact leads through a template to its view, and follows an edit to what the view passes', async () => {
  const view = (type: string) => `from a import *\ndef page():\n    return render_template('page.j2', pet=${type}())\n`;
  const { text, files } = await toolsOn(
    {
      'a.py': 'class Cat:\n    age = 1\nclass Dog:\n    age = 2\n',
      'b.py': view('Cat'),
      'templates/page.j2': '{{ pet.age }}',
    },
    { disable: ['history'] },
  );
  expect(await text('impact', { symbol: 'Cat.age' })).toContain('page renders');
  files.set('b.py', view('Dog'));
  expect(await text('impact', { symbol: 'Cat.age' })).not.toContain('page.j2');
});
