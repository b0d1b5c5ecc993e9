import { checkLinks, outlineOf } from 'spangraph/testing';
import { expect, test } from 'vitest';

test('a wrapped function is one symbol, and other values that hooks give are none', async () => {
  const source = `import React, { memo, useCallback as useStable, useMemo } from 'react';
export const Row = memo(React.forwardRef(function Row({ id }: { id: string }, ref) {
  const save = useStable(() => id, [id]);
  const drop = useMemo(() => () => id, [id]);
  const size = useMemo(() => id.length, [id]);
}));`;
  expect(await outlineOf('Row.tsx', source)).toEqual([
    'function Row 2-6',
    'field Row.id 2-2',
    'function Row.save 3-3',
    'function Row.drop 4-4',
  ]);
});

test('components are seen through their wrappers, and attributes use props', () =>
  checkLinks(`
// file: parts.tsx
import React, { Component, forwardRef, memo } from 'react';
import { observer } from 'mobx-react';
import { connect } from 'react-redux';
import styled from 'styled-components';
type Props = { tone?: string; onPick?: (item: Item) => void };
export class Item { open() {} }
function Chip(props: Props) { return <b />; }
export default observer(forwardRef(Chip));
export const Field = forwardRef<HTMLElement, Props>((props, ref) => <i>{props.tone}</i>);
// ^ references parts.tsx::Props.tone
// ^ external react.forwardRef
export const Typed = React.memo<Props>(Chip);
export const Linked = connect(() => ({}))(Chip);
export const Loud = styled(Chip)<{ level: number }>\`color: red\`;
// ^ external styled-components
export const Plain = styled.div\`color: red\`;
// ^ external styled-components.div
export class Old extends Component<Props> {
  render() { return this.props.tone; }
  // ^ references parts.tsx::Props.tone
}
// file: page.tsx
import { lazy, useCallback } from 'react';
import dynamic from 'next/dynamic';
import Tag, { Field, Linked, Loud, Old, Typed } from './parts';
const Later = lazy(() => import('./parts'));
const Client = dynamic(() => import('./parts').then((parts) => parts.Field));
export function Page() {
  const close = useCallback(() => {}, []);
  return <>
    <Tag tone="a" onPick={(item) => item.open()} key="1" />
    // ^ calls parts.tsx::Chip
    // ^ references parts.tsx::Props.tone
    // ^ calls parts.tsx::Item.open
    // ^ not broken
    <Field tone="a" onPick={close} />
    // ^ calls parts.tsx::Field
    // ^ references parts.tsx::Props.tone
    // ^ calls page.tsx::Page.close
    <Typed shade="a" />
    // ^ calls parts.tsx::Chip
    // ^ broken
    <Linked tone="a" own="b" />
    // ^ calls parts.tsx::Chip
    // ^ not broken
    <Loud tone="a" as="p" />
    // ^ calls parts.tsx::Chip
    // ^ references parts.tsx::Props.tone
    // ^ not broken
    <Old tone="a" />
    // ^ references parts.tsx::Props.tone
    <Later />
    // ^ calls parts.tsx::Chip
    <Client />
    // ^ calls parts.tsx::Field
  </>;
}
`));

test('stores and queries lead to the functions that they run', () =>
  checkLinks(`
// file: stores.ts
import { configureStore, createAsyncThunk, createSlice } from '@reduxjs/toolkit';
import { createApi } from '@reduxjs/toolkit/query/react';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type TypedUseSelectorHook, useSelector } from 'react-redux';
import { create } from 'zustand';
import { devtools, persist } from 'zustand/middleware';
export class Note { pin() {} }
interface Desk { notes: Note[]; clear: () => void }
export const useDesk = create<Desk>()(devtools(persist((set, get) => ({
  notes: [],
  clear: () => get().notes[0].pin(),
  // ^ calls stores.ts::Note.pin
  // ^ overrides stores.ts::Desk.clear
}))));
export const useTray = create((set) => ({ empty() {} }));
export const slice = createSlice({ name: 'a', initialState: { top: new Note() }, reducers: { added(state, action) {} } });
async function load(id: string) { return new Note(); }
export const pull = createAsyncThunk('a/pull', load);
const store = configureStore({ reducer: { notes: slice.reducer } });
export const useApp: TypedUseSelectorHook<ReturnType<typeof store.getState>> = useSelector;
export const api = createApi({ endpoints: (build) => ({ getNote: build.query({ query: (id) => id }) }) });
export function useNote() { return useQuery({ queryKey: [], queryFn: () => load('a') }); }
// ^ passes stores.ts::useNote.queryFn
export function useRename() { return useMutation({ mutationFn: (name: string) => load(name) }); }
// file: use.ts
import { api, pull, slice, useApp, useDesk, useNote, useRename, useTray } from './stores';
const clear = () => {
  const run = useDesk((state) => state.clear);
  run();
  // ^ calls stores.ts::Desk.clear
  useTray.getState().empty();
  // ^ calls stores.ts::useTray.empty
  slice.actions.added(1);
  // ^ calls stores.ts::slice.added
  // ^ not broken
  pull('a');
  // ^ calls stores.ts::load
  useApp((state) => state.notes.top).pin();
  // ^ calls stores.ts::Note.pin
  api.useGetNoteQuery(1);
  // ^ calls stores.ts::api.endpoints.query
  useNote().data.pin();
  // ^ calls stores.ts::Note.pin
  useRename().mutate('a', {});
  // ^ calls stores.ts::useRename.mutationFn
  // ^ not broken
};
`));
