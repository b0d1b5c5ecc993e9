/** Each entity by the name that JPQL knows it by. */
export const ENTITIES = 'jpa:entities';

export const Op = {
  /** (value): the entity behind a repository, or behind a field that holds one or many. */
  Entity: 'springData.entity',
  /** (value): the entity of a criteria query's root. */
  Root: 'springData.root',
  /** (entity), named for a part of a method's name such as `AddressZipCode`: each field along that path. */
  Path: 'springData.path',
} as const;
