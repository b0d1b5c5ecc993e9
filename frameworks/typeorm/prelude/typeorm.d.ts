// What TypeORM's repositories, managers and builders give. `$row` is made up, to lead from a query to its entity.
// An entity class is taken as a function that gives its instance.
declare module 'typeorm' {
  type Relation<T> = T;
  class Repository<T> {
    $row: T;
    manager: EntityManager;
    findOne(...args: unknown[]): Promise<T>;
    findOneBy(...args: unknown[]): Promise<T>;
    findOneOrFail(...args: unknown[]): Promise<T>;
    findOneByOrFail(...args: unknown[]): Promise<T>;
    preload(...args: unknown[]): Promise<T>;
    find(...args: unknown[]): Promise<T[]>;
    findBy(...args: unknown[]): Promise<T[]>;
    findAndCount(...args: unknown[]): Promise<[T[], number]>;
    findAndCountBy(...args: unknown[]): Promise<[T[], number]>;
    create(...args: unknown[]): T;
    merge(...args: unknown[]): T;
    save(rows: unknown[], options?: unknown): Promise<T[]>;
    save(...args: unknown[]): Promise<T>;
    createQueryBuilder(...args: unknown[]): SelectQueryBuilder<T>;
    extend<More>(methods: More): More & this;
  }
  class TreeRepository<T> extends Repository<T> {}
  class MongoRepository<T> extends Repository<T> {}
  class BaseEntity {
    static $row: this;
    static findOne(...args: unknown[]): Promise<this>;
    static findOneBy(...args: unknown[]): Promise<this>;
    static findOneOrFail(...args: unknown[]): Promise<this>;
    static findOneByOrFail(...args: unknown[]): Promise<this>;
    static preload(...args: unknown[]): Promise<this>;
    static find(...args: unknown[]): Promise<this[]>;
    static findBy(...args: unknown[]): Promise<this[]>;
    static findAndCount(...args: unknown[]): Promise<[this[], number]>;
    static findAndCountBy(...args: unknown[]): Promise<[this[], number]>;
    static create(...args: unknown[]): this;
    static createQueryBuilder(...args: unknown[]): SelectQueryBuilder<this>;
    save(...args: unknown[]): Promise<this>;
  }
  class SelectQueryBuilder<T> {
    $row: T;
    select(...args: unknown[]): this;
    addSelect(...args: unknown[]): this;
    where(...args: unknown[]): this;
    andWhere(...args: unknown[]): this;
    orWhere(...args: unknown[]): this;
    having(...args: unknown[]): this;
    orderBy(...args: unknown[]): this;
    addOrderBy(...args: unknown[]): this;
    groupBy(...args: unknown[]): this;
    addGroupBy(...args: unknown[]): this;
    leftJoin(...args: unknown[]): this;
    innerJoin(...args: unknown[]): this;
    leftJoinAndSelect(...args: unknown[]): this;
    innerJoinAndSelect(...args: unknown[]): this;
    skip(...args: unknown[]): this;
    take(...args: unknown[]): this;
    limit(...args: unknown[]): this;
    offset(...args: unknown[]): this;
    distinct(...args: unknown[]): this;
    withDeleted(...args: unknown[]): this;
    setParameter(...args: unknown[]): this;
    setParameters(...args: unknown[]): this;
    setLock(...args: unknown[]): this;
    cache(...args: unknown[]): this;
    clone(...args: unknown[]): this;
    getOne(...args: unknown[]): Promise<T>;
    getOneOrFail(...args: unknown[]): Promise<T>;
    getMany(...args: unknown[]): Promise<T[]>;
    getManyAndCount(...args: unknown[]): Promise<[T[], number]>;
  }
  class EntityManager {
    findOne<T>(entity: () => T, ...args: unknown[]): Promise<T>;
    findOneBy<T>(entity: () => T, ...args: unknown[]): Promise<T>;
    findOneOrFail<T>(entity: () => T, ...args: unknown[]): Promise<T>;
    findOneByOrFail<T>(entity: () => T, ...args: unknown[]): Promise<T>;
    preload<T>(entity: () => T, ...args: unknown[]): Promise<T>;
    find<T>(entity: () => T, ...args: unknown[]): Promise<T[]>;
    findBy<T>(entity: () => T, ...args: unknown[]): Promise<T[]>;
    create<T>(entity: () => T, ...args: unknown[]): T;
    getRepository<T>(entity: () => T, ...args: unknown[]): Repository<T>;
    createQueryBuilder<T>(entity: () => T, ...args: unknown[]): SelectQueryBuilder<T>;
    transaction<R>(run: (manager: EntityManager) => R): R;
  }
  class DataSource {
    manager: EntityManager;
    getRepository<T>(entity: () => T, ...args: unknown[]): Repository<T>;
    createQueryBuilder<T>(entity: () => T, ...args: unknown[]): SelectQueryBuilder<T>;
    transaction<R>(run: (manager: EntityManager) => R): R;
  }
  function getRepository<T>(entity: () => T, connection?: string): Repository<T>;
  function OneToOne<T>(entity: () => () => T, inverse?: (row: T) => unknown, options?: unknown): unknown;
  function OneToMany<T>(entity: () => () => T, inverse?: (row: T) => unknown, options?: unknown): unknown;
  function ManyToOne<T>(entity: () => () => T, inverse?: (row: T) => unknown, options?: unknown): unknown;
  function ManyToMany<T>(entity: () => () => T, inverse?: (row: T) => unknown, options?: unknown): unknown;
}
