import { checkLinks } from 'spangraph/testing';
import { test } from 'vitest';

test("Sequelize's finders give models, and their options name attributes", () =>
  checkLinks(`
// file: note.ts
import { BelongsTo, Model } from 'sequelize-typescript';
export class Editor extends Model { name: string; }
export class Note extends Model {
  editorId: string;
  @BelongsTo(() => Editor, 'editorId')
  // ^ references note.ts::Note.editorId
  editor: Editor;
  shelve() {}
}
export async function run(Op) {
  const notes = await Note.scope('all').findAll({
    where: { [Op.or]: [{ editorId: 'a' }] },
    // ^ references note.ts::Note.editorId
    include: [{ model: Editor, attributes: ['name'] }],
    // ^ references note.ts::Editor.name
  });
  for (const note of notes) (await note.update({ editorId: 'b' })).shelve();
  // ^ references note.ts::Note.editorId
  // ^ calls note.ts::Note.shelve
}
// file: models/index.js
const Sequelize = require('sequelize');
const db = {};
module.exports = db;
// file: models/team.js
module.exports = (sequelize, types) => {
  const Team = sequelize.define('Team', { motto: types.STRING });
  const Player = sequelize.define('Player', { shirt: types.INTEGER });
  Team.hasMany(Player, { as: 'squad' });
};
// file: app.js
const { Team } = require('./models');
async function show() {
  const team = await Team.findOne({ where: { motto: 'a' } });
  // ^ references models/team.js::Team.motto
  return (await team.getSquad())[0].shirt;
  // ^ references models/team.js::Player.shirt
}
`));

test("TypeORM's repositories give entities, and options and builder strings name properties", () =>
  checkLinks(`
// file: a.ts
import { DataSource, ManyToOne, Repository } from 'typeorm';
class Owner { photos: Photo[]; name: string; }
class Photo {
  @ManyToOne(() => Owner, (owner) => owner.photos)
  // ^ references a.ts::Owner.photos
  owner: Owner;
  width: number;
  crop() {}
}
async function run(photos: Repository<Photo>, source: DataSource) {
  (await photos.findOne({ where: { owner: { name: 'a' } } })).crop();
  // ^ references a.ts::Owner.name
  // ^ calls a.ts::Photo.crop
  const query = source.getRepository(Owner).createQueryBuilder('o').leftJoin('o.photos', 'p');
  // ^ references a.ts::Owner.photos
  query.where('p.width > :least');
  // ^ references a.ts::Photo.width
  await source.manager.findBy(Photo, { width: 1 });
  // ^ references a.ts::Photo.width
}
`));

test("Prisma's client has the schema's models and fields", () =>
  checkLinks(`
// file: schema.prisma
model User {
  id    Int    @id
  posts Post[]
}
model Post {
  title  String
  userId Int
  user   User   @relation(fields: [userId], references: [id])
  // ^ references schema.prisma::User.id
  @@index([title])
  // ^ references schema.prisma::Post.title
}
// file: a.ts
import { type Prisma, PrismaClient } from './generated/prisma';
class Db extends PrismaClient {}
function count(args: Prisma.UserCountArgs) {}
async function run(db: Db, all: boolean) {
  const users = await db.user.findMany({ where: { posts: { some: all ? {} : { title: 'a' } } } });
  // ^ references schema.prisma::User.posts
  // ^ references schema.prisma::Post.title
  users.map(({ posts }) => posts[0].title);
  // ^ references schema.prisma::Post.title
  const order: Prisma.PostOrderByWithRelationInput = { user: { id: 'asc' } };
  // ^ references schema.prisma::User.id
  count({ where: { id: 1 } });
  // ^ references schema.prisma::User.id
  users[0]._count;
  // ^ not broken
}
`));
