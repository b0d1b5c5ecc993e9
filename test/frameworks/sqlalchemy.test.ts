import { checkLinks } from 'spangraph/testing';
import { test } from 'vitest';

test("SQLAlchemy's sessions and relationships give models, and pydantic's strings name fields", () =>
  checkLinks(`
# file: posts.py
from sqlalchemy import Column, Index
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship
class Base(DeclarativeBase): ...
class Post(Base):
    __tablename__ = "posts"
    __table_args__ = (Index("writer", "title"),)
    # ^ references posts.py::Post.title
    # ^ not references posts.py::Post.writer
    title: Mapped[str] = mapped_column()
    writer = relationship("Writer", back_populates="posts")
    # ^ references writers.py::Writer.posts
    editor = relationship("Writer", backref="edited")
    def publish(self): ...
# file: writers.py
from sqlalchemy.orm import Mapped, relationship
from posts import Base, Post
class Writer(Base):
    posts: Mapped[list[Post]] = relationship(back_populates="writer", order_by="Post.title")
    # ^ references posts.py::Post.writer
    # ^ references posts.py::Post.title
    def pay(self): ...
# file: use.py
from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import sessionmaker
from posts import Post
from writers import Writer
async def run(later: AsyncSession):
    with sessionmaker()() as session:
        session.query(Post).filter_by(title="a").first().writer.pay()
        # ^ references posts.py::Post.title
        # ^ calls writers.py::Writer.pay
        for post in session.get(Writer, 1).posts: post.publish()
        # ^ calls posts.py::Post.publish
    (await later.execute(select(Post).where(Post.title == "a"))).scalars().one().publish()
    # ^ calls posts.py::Post.publish
    # ^ external sqlalchemy.select
    for post in Writer.query.get(1).edited: post.publish()
    # ^ calls posts.py::Post.publish
    # ^ references posts.py::Post.editor
# file: schemas.py
from pydantic import BaseModel, field_validator
class Draft(BaseModel):
    title: str
    @field_validator("title")
    # ^ references schemas.py::Draft.title
    def trim(cls, value): ...
    def send(self): ...
Draft(title="a")
# ^ references schemas.py::Draft.title
Draft.model_validate({}).model_copy(update={"title": "b"}).send()
# ^ references schemas.py::Draft.title
# ^ calls schemas.py::Draft.send
`));
