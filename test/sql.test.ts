import { checkLinks, graphOf, outlineOf } from 'spangraph/testing';
import { expect, test } from 'vitest';
import { open, scratch, write } from './support.js';

const SCHEMA = `-- People who can sign in.
CREATE TABLE IF NOT EXISTS public."users" (
  id serial PRIMARY KEY,
  email varchar(200) NOT NULL DEFAULT 'a;b',
  key text,
  KEY by_email (email)
);
CREATE TABLE orders (
  id int,
  user_id int,
  FOREIGN KEY (user_id) REFERENCES users (id)
);
CREATE OR REPLACE VIEW buyers AS
  WITH recent AS (SELECT user_id FROM orders)
  SELECT extract(day FROM created) FROM recent r, users u;
CREATE FUNCTION purge() RETURNS void AS $$
BEGIN
  DELETE FROM orders;
  UPDATE users SET email = '';
END $$ LANGUAGE plpgsql;
ALTER TABLE users ADD COLUMN age int, ADD name text;
INSERT INTO users VALUES (1, 'CREATE TABLE nothing (a int)');
`;

async function edges(files: Parameters<typeof graphOf>[0]): Promise<string[]> {
  const graph = await graphOf(files);
  const sites = [...graph.allSymbols()].flatMap((symbol) => graph.outgoing(symbol));
  const toTables = sites.filter(({ target }) => target.kind === 'table' || target.kind === 'view');
  return [...new Set(toTables.map((site) => `${site.source.name} ${site.relation} ${site.target.name}`))].sort();
}

test('a schema gives tables, views, columns, routines and foreign keys', async () => {
  expect(await outlineOf('schema.sql', SCHEMA)).toEqual([
    'table users 1-7',
    'column users.id 3-3',
    'column users.email 4-4',
    'column users.key 5-5',
    'table orders 8-12',
    'column orders.id 9-9',
    'column orders.user_id 10-10',
    'view buyers 13-15',
    'function purge 16-20',
    'column users.age 21-21',
    'column users.name 21-21',
  ]);
  const later = 'ALTER TABLE ONLY orders ADD CONSTRAINT self FOREIGN KEY (id) REFERENCES buyers(id);';
  expect(await edges({ 'schema.sql': SCHEMA, 'later.sql': later })).toEqual([
    'buyers reads orders',
    'buyers reads users',
    'id references buyers',
    'later.sql writes orders',
    'purge writes orders',
    'purge writes users',
    'schema.sql writes users',
    'user_id references users',
  ]);
});

test('SQL in strings reads and writes, and prose does not', () =>
  checkLinks(`
-- file: schema.sql
${SCHEMA}
# file: store.py
def load(db, table):
    """Select a row from users, and update orders set aside."""
    # ^ not reads schema.sql::users
    db.execute("SELECT email"
               " FROM users JOIN orders ON 1")
    # ^ reads schema.sql::users
    # ^ reads schema.sql::orders
    # ^ references schema.sql::users.email
    db.execute(f"DELETE FROM users_{table}")
    # ^ not writes table:users_
    db.execute("insert into orders (id) select id from users on conflict do update set id = 1")
    # ^ writes schema.sql::orders
    # ^ reads schema.sql::users
    db.execute("SELECT * FROM audit_log")
    # ^ reads table:audit_log
    print("select one from these")
    # ^ not reads table:these
// file: Store.java
class Store {
  void run() { exec("UPDATE " + "users SET email = ?"); }
  // ^ writes schema.sql::users
}
// file: store.go
package store
func run() { exec(\`CREATE TABLE jobs (id int)\`) }
func next() { exec("select id from jobs") }
// ^ reads table:jobs
`));

test('Python ORMs', async () => {
  const found = await edges(`
# file: shop/models.py
from django.db import models
class Stamped(models.Model):
    class Meta:
        abstract = True
class Order(Stamped):
    note = models.TextField()
# file: shop/views.py
from django.shortcuts import get_object_or_404
from shop.models import Order
def listing(): return Order.objects.filter(note='').order_by('id')
def cancel(id):
    order = get_object_or_404(Order, pk=id)
    order.delete()
def unrelated(order: Order, seen: set):
    seen.add(order)
    order.note.find('x')
# file: accounts.py
from sqlalchemy import select
class User(Base):
    __tablename__ = 'users'
def sign_up(session): session.add(User())
def everyone(session): return session.scalars(select(User))
`);
  expect(found).toEqual([
    'Order references shop_order',
    'User references users',
    'cancel reads shop_order',
    'cancel writes shop_order',
    'everyone reads users',
    'listing reads shop_order',
    'sign_up writes users',
  ]);
});

test('Prisma, TypeORM, Drizzle, Sequelize and Knex', async () => {
  const found = await edges(`
// file: prisma/schema.prisma
model User {
  id    Int    @id
  posts Post[]
  @@map("users")
}
model Post {
  author User @relation(fields: [authorId], references: [id])
  authorId Int
}
// file: api.ts
import { Entity, Repository } from 'typeorm';
import { pgTable } from 'drizzle-orm/pg-core';
export const feed = () => prisma.post.findMany();
export const join = () => prisma.user.create({});
// prisma.user.deleteMany()
@Entity('photos')
export class Photo {}
export class Photos {
  constructor(private readonly repo: Repository<Photo>) {}
  keep(photo: Photo) { return this.repo.save(photo); }
}
export const tags = pgTable('tags', {});
export const allTags = (db) => db.select().from(tags);
export const Pet = sequelize.define('pet', {});
export const adopt = () => Pet.destroy({});
export const forget = () => knex('visits').where({}).del();
`);
  expect(found).toEqual([
    'Pet references pets',
    'Photo references photos',
    'User references users',
    'adopt writes pets',
    'allTags reads tags',
    'author references users',
    'feed reads Post',
    'forget writes visits',
    'join writes users',
    'keep writes photos',
    'repo references photos',
    'tags references tags',
  ]);
});

test('JPA, GORM, Entity Framework, Active Record and Eloquent', async () => {
  const found = await edges(`
// file: Owners.java
import org.springframework.data.jpa.repository.JpaRepository;
@Entity @Table(name = "owners") class Owner {}
interface Owners extends JpaRepository<Owner, Long> { Owner findByName(String name); }
class Clinic {
  Owners owners;
  void look() { owners.findByName(""); }
  void admit(Owner owner) { owners.save(owner); }
}
// file: store.go
package store
import "gorm.io/gorm"
type Category struct { gorm.Model }
func List(db *gorm.DB) { var all []Category; db.Where("a").Find(&all) }
func Add(db *gorm.DB) { db.Create(&Category{}) }
// file: Shop.cs
class Blog {}
class Shop : DbContext { public DbSet<Blog> Blogs { get; set; } }
class Writer { void Publish(Shop shop) { shop.Blogs.Add(new Blog()); } }
# file: app/models/person.rb
class Person < ApplicationRecord
end
# file: app/people.rb
def adults = Person.where(adult: true)
// file: Flight.php
<?php
use Illuminate\\Database\\Eloquent\\Model;
class Flight extends Model {}
function book() { Flight::create([]); }
`);
  expect(found.filter((edge) => !edge.includes('references'))).toEqual([
    'Add writes categories',
    'List reads categories',
    'Publish writes Blogs',
    'admit writes owners',
    'adults reads people',
    'book writes flights',
    'look reads owners',
  ]);
});

test('migrations in code give tables, columns and foreign keys', async () => {
  const files = `
# file: db/schema.rb
create_table "posts" do |t|
  t.string "title"
  t.index "title"
end
add_foreign_key "posts", "teams"
# file: versions/1.py
op.create_table('teams', sa.Column('lead', sa.Integer(), sa.ForeignKey('people.id')))
db.execute("CREATE TABLE people (id int); ALTER TABLE people ADD team int REFERENCES teams")
`;
  const graph = await graphOf(files);
  const added = [...graph.passSymbols().values()].map(({ name }) => name);
  expect(added.sort()).toEqual(['people', 'people.id', 'people.team', 'posts', 'teams']);
  const declared = ['db/schema.rb', 'versions/1.py'].flatMap((path) => graph.symbolsIn(path));
  expect(declared.map(({ id }) => id)).toEqual(
    expect.arrayContaining(['db/schema.rb::posts.title', 'versions/1.py::teams.lead']),
  );
  expect((await edges(files)).filter((edge) => edge.includes('references'))).toEqual([
    'people.team references teams',
    'posts references teams',
    'teams references people',
  ]);
});

test('path leads to a table, and follows edits', async () => {
  const root = scratch({
    'models.py': "class User(Base):\n    __tablename__ = 'users'\n",
    'app.py': 'from models import User\ndef load(): pass\ndef show(): load()\n',
  });
  const { text } = await open(root);
  expect(await text('explain', { symbol: 'users' })).not.toContain('read by');
  write(root, { 'app.py': 'from models import User\ndef load(): User.query.all()\ndef show(): load()\n' });
  expect(await text('path', { from: 'show', to: 'users' })).toContain('load reads users  app.py:2');
  write(root, { 'job.py': 'from models import User\ndef purge(): User.query.delete()\n', 'db.sql': SCHEMA });
  expect(await text('explain', { symbol: 'db.sql::users' })).toMatch(/job\.py +2~ purge/);
});

test.each([
  ['standard SQL', String.raw`'\'`],
  ['MySQL', String.raw`'it\'s \'so\', CREATE TABLE no (a INT); \\'`],
  ["PostgreSQL's E strings", String.raw`E'\'' || '\'`],
])('a backslash before a quote is read as %s means it', async (_, literal) => {
  const graph = await graphOf({
    'schema.sql': `CREATE TABLE paths (sep TEXT DEFAULT ${literal});\nCREATE TABLE users (name TEXT DEFAULT 'x');\n`,
  });
  const tables = [...graph.allSymbols()].filter(({ kind }) => kind === 'table');
  expect(tables.map(({ name }) => name).sort()).toEqual(['paths', 'users']);
});
