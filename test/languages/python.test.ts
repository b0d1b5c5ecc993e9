import { checkLinks, graphOf, outlineOf } from 'spangraph/testing';
import { expect, test } from 'vitest';

test('spans cover decorators, comments and overloads', async () => {
  const source = `"""Shapes."""
import typing

LIMIT = 10
Pair = tuple[int, int]


# A shape with a size.
@typing.final
class Shape:
    sides: int = 0

    def __init__(self, size):
        self._size = max(
            size, 1
        )

    @property
    def size(self):
        return self._size

    @size.setter
    def size(self, size):
        self._size = size
        # A trailing comment.

    @typing.overload
    def scale(self, by: int) -> int: ...
    @typing.overload
    def scale(self, by: str) -> str: ...
    def scale(self, by):
        def twice():
            return by * 2

        return twice()


class Colour(Enum):
    RED = 1


area = lambda shape: 0
`;
  expect(await outlineOf('shapes.py', source)).toEqual([
    'constant LIMIT 4-4',
    'type Pair 5-5',
    'class Shape 8-35',
    'field Shape.sides 11-11',
    'constructor Shape.__init__ 13-16',
    'field Shape._size 14-14',
    'property Shape.size 18-20',
    'property Shape.size(setter) 22-24',
    'method Shape.scale 27-35',
    'function Shape.scale.twice 32-33',
    'enum Colour 38-39',
    'enum_member Colour.RED 39-39',
    'function area 42-42',
  ]);
});

test('imports follow src layouts, packages, stars and `__all__`', () =>
  checkLinks(`
# file: src/depot/__init__.py
from . import units
from .jobs import *
# file: src/depot/units.py
def to_kg(n): ...
# file: src/depot/json.py
import json
json.dumps(1)
# ^ external json.dumps
# file: src/depot/jobs.py
from .units import to_kg as convert
__all__ = ["ship"]
def ship():
    convert(1)
    # ^ calls src/depot/units.py::to_kg
def hidden(): ...
# file: src/depot/plain/tools.py
from ..units import gone
# ^ broken
def tool(): ...
# file: libs/crates/pyproject.toml
# file: libs/crates/crates/__init__.py
def pack(): ...
# file: scripts/run.py
import os.path
import depot.plain.tools
from crates import pack
depot.ship()
# ^ calls src/depot/jobs.py::ship
depot.hidden()
# ^ broken
depot.units.to_kg(1, 2)
# ^ broken
depot.plain.tools.tool()
# ^ calls src/depot/plain/tools.py::tool
pack()
# ^ calls libs/crates/crates/__init__.py::pack
os.path.join("a")
# ^ external os.path.join
print(len([]))
# ^ not possible
`));

test('receivers are typed by annotations, bodies and protocols of the language', () =>
  checkLinks(`
# file: kinds.py
from typing import TypeVar
T = TypeVar("T")
class Row:
    def save(self): ...
class Draft:
    def save(self): ...
# file: app.py
import contextlib, dataclasses
from typing import Generic, Iterator, List, NamedTuple, Optional, cast
from kinds import Draft, Row, T

class Box(Generic[T]):
    def __init__(self, item: T):
        self.item = item
    @classmethod
    def empty(cls):
        return cls(None)
        # ^ calls app.py::Box.__init__
    def __enter__(self):
        return self
    def open(self): ...

class Crate(Box[Row]):
    def open(self):
        # ^ overrides app.py::Box.open
        super().open()
        # ^ calls app.py::Box.open
        self.item.save()
        # ^ calls kinds.py::Row.save
    @property
    def draft(self):
        return Draft()

class Entry(NamedTuple):
    key: str
    row: "Optional[Row]"

@contextlib.contextmanager
def editing() -> Iterator[Draft]:
    yield Draft()

async def load():
    return Row()

async def run(rows: List[Row], drafts: dict[str, Draft], entry: Entry, thing):
    Box(Draft()).item.save()
    # ^ calls kinds.py::Draft.save
    with Crate.empty() as crate, editing() as draft:
        crate.draft.save()
        # ^ calls kinds.py::Draft.save
        draft.save()
        # ^ calls kinds.py::Draft.save
    (await load()).save()
    # ^ calls kinds.py::Row.save
    for _, row in enumerate(sorted(rows, key=lambda one: one.save())):
        # ^ calls kinds.py::Row.save
        row.save()
        # ^ calls kinds.py::Row.save
    [value.save() for _, value in drafts.items()]
    # ^ calls kinds.py::Draft.save
    _, unpacked = entry
    unpacked.save()
    # ^ calls kinds.py::Row.save
    cast(Draft, thing).save()
    # ^ calls kinds.py::Draft.save
    thing.save()
    # ^ possible
    # ^ not calls kinds.py::Row.save
`));

test('variables follow branches and narrowing', () =>
  checkLinks(`
# file: app.py
from typing import TypeGuard
class Cat:
    def speak(self): ...
class Dog(Exception):
    def speak(self): ...
def is_cat(pet) -> TypeGuard[Cat]: ...

def visit(pet: Cat | Dog, home, other):
    if isinstance(home.pet, Dog) and home.pet.speak():
        # ^ calls app.py::Dog.speak
        pass
    home.pet.speak()
    # ^ possible
    if is_cat(other):
        other.speak()
        # ^ calls app.py::Cat.speak
    match other:
        case Dog() as dog:
            dog.speak()
            # ^ calls app.py::Dog.speak
    if isinstance(pet, Cat):
        return
    pet.speak()
    # ^ calls app.py::Dog.speak
    # ^ not calls app.py::Cat.speak
    try:
        later()
    except Dog as error:
        error.speak()
        # ^ calls app.py::Dog.speak

def later():
    def first():
        second()
        # ^ calls app.py::later.second
    def second(): ...

pet = Cat()
pet = Dog()
pet.speak()
# ^ calls app.py::Dog.speak
# ^ not calls app.py::Cat.speak
`));

test('a class implements a protocol by its shape', () =>
  checkLinks(`
# file: ports.py
from typing import Protocol
class Sink(Protocol):
    def write(self, data): ...
    def flush(self): ...
# file: sinks.py
class File:
    # ^ implements ports.py::Sink
    def write(self, data): ...
    # ^ overrides ports.py::Sink.write
    def flush(self): ...
class Pen:
    # ^ not implements ports.py::Sink
    def write(self, data): ...
`));

test('protocols and construction sites type what annotations do not', () =>
  checkLinks(`
# file: app.py
from typing import Protocol, TypeVar
T = TypeVar("T")
class Makes(Protocol[T]):
    def make(self) -> T: ...
def build(maker: Makes[T]) -> T: ...

class Engine:
    @classmethod
    def make(cls):
        return cls()
    def __iter__(self):
        yield Car(self)
    def start(self): ...
class Car:
    def __init__(self, engine):
        self.engine = engine
    def drive(self):
        self.engine.start()
        # ^ calls app.py::Engine.start
        self.colour
        # ^ not broken

build(Engine).start()
# ^ calls app.py::Engine.start
list(Engine())[0].drive()
# ^ calls app.py::Car.drive
def paint(car):
    car.colour = "red"
`));

test('fixtures come from the nearest conftest', () =>
  checkLinks(`
# file: shop.py
class Shop:
    def open(self): ...
# file: conftest.py
import pytest
from shop import Shop
@pytest.fixture(name="shop")
def make_shop():
    yield Shop()
# file: tests/conftest.py
import pytest
@pytest.fixture
def shop(shop):
    # ^ references conftest.py::make_shop
    return shop
# file: tests/test_shop.py
import pytest
class TestShop:
    def test_open(self, shop):
        # ^ references tests/conftest.py::shop
        shop.open()
        # ^ tests shop.py::Shop.open
@pytest.mark.parametrize("shop", [1])
def test_given(shop):
    shop.open()
    # ^ unresolved
`));

test('notebook code keeps the lines that it has in the JSON', async () => {
  const cells = [
    { cell_type: 'markdown', source: ['def prose():\n'] },
    { cell_type: 'code', source: ['%matplotlib inline\n', 'def plot():\n', '    return "a"\n'] },
    { cell_type: 'code', source: ['%%bash\n', 'def shell():\n'] },
    { cell_type: 'code', source: ['plot()'] },
  ];
  const text = JSON.stringify({ cells }, null, 1);
  const lineOf = (code: string) => text.split('\n').findLastIndex((line) => line.includes(code)) + 1;
  expect(await outlineOf('a.ipynb', text)).toEqual([`function plot ${lineOf('def plot')}-${lineOf('return')}`]);
  const graph = await graphOf({ 'a.ipynb': text });
  const sites = graph.allFiles().flatMap((file) => graph.sitesFrom(file));
  expect(sites.filter(({ relation }) => relation === 'calls').map(({ line }) => line)).toEqual([lineOf('plot()')]);
});

test('definitions around a syntax error survive', async () => {
  const outline = await outlineOf('a.py', 'def before():\n    x = = 1\n\nclass After:\n    def method(self): ...\n');
  expect(outline).toEqual(['function before 1-2', 'class After 4-5', 'method After.method 5-5']);
});

test('manifests say where packages are, and a namespace spans projects', () =>
  checkLinks(`
# file: libs/a/pyproject.toml
[project]
name = "acme-a"
# file: libs/a/src/acme/a/__init__.py
def first(): ...
# file: libs/b/setup.cfg
[options]
package_dir =
    = code
# file: libs/b/code/acme/b/tools.py
def second(): ...
# file: libs/c/pyproject.toml
[project]
name = "built-later"
[tool.setuptools]
package-dir = { "shop.core" = "source" }
# file: libs/c/source/cart.py
def third(): ...
# file: app/main.py
from acme import a
from acme.b.tools import second
from shop.core.cart import third
from acme.published import fourth
from built_later import fifth
a.first()
# ^ calls libs/a/src/acme/a/__init__.py::first
second()
# ^ calls libs/b/code/acme/b/tools.py::second
third()
# ^ calls libs/c/source/cart.py::third
fourth()
# ^ external acme.published.fourth
fifth()
# ^ possible
`));

test('a keyword of a construction uses the field, and a variable of a union type is itself the target', () =>
  checkLinks(`
# file: a.py
from dataclasses import dataclass
class Cat: ...
class Dog: ...
@dataclass
class Home:
    pet: Cat | Dog
class Shed:
    size = 0
    def __init__(self, size): ...
home = Home(pet=Cat())
# ^ references a.py::Home.pet
home.pet
# ^ references a.py::Home.pet
# ^ not references a.py::Dog
Shed(size=1)
# ^ not references a.py::Shed.size
`));
