import { checkLinks, outlineOf } from 'spangraph/testing';
import { expect, test } from 'vitest';

test('scripts keep their own line numbers', async () => {
  const vue = `<template>
  <!-- <script>function hidden() {}</script> -->
  <p>🎈 {{ total }}</p>
</template>
<script lang="ts">
export interface Props { id: string }
</script>
<script setup lang="ts" generic="T extends Array<string>">
/** Stores it. */
function save(): void {
}
</script>
<style>p { color: red }</style>
`;
  expect(await outlineOf('Form.vue', vue)).toEqual(['interface Props 6-6', 'field Props.id 6-6', 'function save 9-11']);
  const svelte = '<script type="application/ld+json">{"a": 1}</script>\n<script>\n  let count = 0;\n</script>\n';
  expect(await outlineOf('Count.svelte', svelte)).toEqual(['variable count 3-3']);
  const astro = '---\nconst title: string = "a";\n---\n<h1>{title}</h1>\n<script>\nfunction boot() {}\n</script>\n';
  expect(await outlineOf('page.astro', astro)).toEqual(['constant title 2-2', 'function boot 6-6']);
});

test('scripts and markup link to what they use', () =>
  checkLinks(`
// file: src/lib/api.ts
export function send() {}
// file: src/NameField.vue
<template><input /></template>
// file: src/Form.vue
<script setup>
import NameField from './NameField.vue';
import { send } from '@/lib/api';
function save() { send(); }
// ^ calls src/lib/api.ts::send
</script>
<template>
  <name-field @change="save" />
  // ^ references src/NameField.vue
  // ^ calls src/Form.vue::save
  <p title="save">save {{ form.save() }}</p>
  // ^ not references src/Form.vue::save
  // ^ not calls src/Form.vue::save
</template>
// file: src/Button.svelte
<script lang="ts">
  import { send } from '$lib/api';
</script>
<button onclick={() => { send(); }}>Send</button>
// ^ calls src/lib/api.ts::send
// file: src/page.astro
---
import Button from './Button.svelte';
import { send } from './lib/api';
const sizes = { small: 1 };
---
<Button client:load label={send()} />
// ^ references src/Button.svelte
// ^ calls src/lib/api.ts::send
{[1].map((send) => <p>It's {send()} {sizes.small}</p>)}
// ^ not calls src/lib/api.ts::send
// ^ references src/page.astro::sizes
`));
