// What Sequelize's models give. In a static method, `this` is an instance of the class that it is called on.
declare module 'sequelize' {
  class Model {
    static findAll(...args: unknown[]): Promise<this[]>;
    static bulkCreate(...args: unknown[]): Promise<this[]>;
    static findOne(...args: unknown[]): Promise<this>;
    static findByPk(...args: unknown[]): Promise<this>;
    static create(...args: unknown[]): Promise<this>;
    static findOrCreate(...args: unknown[]): Promise<[this, boolean]>;
    static findOrBuild(...args: unknown[]): Promise<[this, boolean]>;
    static findCreateFind(...args: unknown[]): Promise<[this, boolean]>;
    static upsert(...args: unknown[]): Promise<[this, boolean]>;
    static findAndCountAll(...args: unknown[]): Promise<{ rows: this[]; count: number }>;
    static build(...args: unknown[]): this;
    static scope(...args: unknown[]): ModelStatic<this>;
    static unscoped(...args: unknown[]): ModelStatic<this>;
    static schema(...args: unknown[]): ModelStatic<this>;
    save(...args: unknown[]): Promise<this>;
    update(...args: unknown[]): Promise<this>;
    reload(...args: unknown[]): Promise<this>;
    increment(...args: unknown[]): Promise<this>;
    decrement(...args: unknown[]): Promise<this>;
  }
  interface ModelStatic<M> {}
  type NonAttribute<T> = T;
  type CreationOptional<T> = T;
}
declare module 'sequelize-typescript' {
  import { Model as Base } from 'sequelize';
  class Model extends Base {}
}
