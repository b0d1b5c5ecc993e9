import { graphOf } from 'spangraph/testing';
import { expect, test } from 'vitest';

/** `a?` is optional, `*a` a rest, `a:` named only, and the type's names follow in brackets. */
const spelled = ({ name, isRequired, isRest, isNamedOnly, typeNames }) =>
  `${isRest ? '*' : ''}${name}${isNamedOnly ? ':' : ''}${isRequired || isRest ? '' : '?'}${typeNames.includes('Row') ? '[Row]' : ''}`;

const CASES = {
  'a.py': [
    'class Row:\n  def save(self, a: "list[Row]", sep=",", *more, key, **rest): pass',
    'a[Row] sep? *more key: *rest:',
  ],
  'a.ts': [
    'class Row {}\nfunction save(this: Row, a: Map<string, Row>, sep = ",", ...more: number[]) {}',
    'a[Row] sep? *more',
  ],
  'b.ts': [
    'function save(a: string): void;\nfunction save(a: string, b: number): void;\nfunction save(...all) {}',
    'a b?',
  ],
  'c.ts': ['export const save: Saver = (a, b?) => {};', 'a b?'],
  'a.go': ['package a\ntype Row struct{}\nfunc (r *Row) save(a, b []*Row, more ...int) {}', 'a[Row] b[Row] *more'],
  'A.java': ['class Row { void save(java.util.Map<Row, Row> a, int... more) {} }', 'a[Row] *more'],
  'a.kt': ['class Row\nsuspend fun Row.save(a: Row, sep: String = ",", vararg more: Int) {}', 'a[Row] sep? *more'],
  'a.cs': ['class Row { void save(Row a, string sep = ",", params int[] more) {} }', 'a[Row] sep? *more'],
  'a.rs': ['struct Row;\nimpl Row { fn save(&self, a: Vec<Row>, b: u8) {} }', 'a[Row] b'],
  'a.c': ['struct Row;\nvoid save(struct Row *a, ...) {}', 'a[Row] *'],
  'a.cpp': ["struct Row { void save(const Row &a, char sep = ',') {} };", 'a[Row] sep?'],
  'a.php': ['<?php class Row { function save(Row $a, $sep = ",", ...$more) {} }', 'a[Row] sep? *more *more:'],
  'a.dart': ['class Row { void save(List<Row> a, {String sep = ",", required int key}) {} }', 'a[Row] sep:? key:'],
  'a.swift': ['struct Row { func save(_ a: [Row], sep: String = ",", _ more: Int...) {} }', 'a[Row] sep:? *more'],
  'a.scala': ['class Row { def save(a: List[Row], sep: String = ",", more: Int*) = () }', 'a[Row] sep? *more'],
  'a.rb': ['class Row\n  def save(a, sep = ",", *more, key:); end\nend', 'a sep? *more key: &:?'],
};

test('a callable has its parameters as data, in every full language', async () => {
  const each = (value) => Object.fromEntries(Object.entries(CASES).map(([path, one]) => [path, value(one, path)]));
  const graph = await graphOf(each(([source]) => source));
  const saveIn = (path) => graph.symbolsIn(path).find(({ name }) => name === 'save');
  expect(each((_, path) => saveIn(path).parameters?.map(spelled).join(' '))).toEqual(each(([, wanted]) => wanted));
  expect(graph.symbolById('a.py::Row').parameters).toBeUndefined();
});
