import { checkLinks } from 'spangraph/testing';
import { test } from 'vitest';

test('markup is code of its component, with blocks, directives, props and stores', () =>
  checkLinks(`
// file: song.ts
import { writable } from 'svelte/store';
export class Song { play() {} }
export const current = writable(new Song());
export async function load(): Promise<Song[]> { return []; }
export function tooltip() {}
// file: Old.svelte
<script>
  export let size = 1;
  $: double = size * 2;
</script>
<p class:double>{double}</p>
// ^ references Old.svelte::double
// file: Row.svelte
<script lang="ts">
  import type { Song } from './song';
  interface Props { song: Song; onpick: (song: Song) => void }
  let { song, onpick }: Props = $props();
</script>
// file: Plain.svelte
<script>let { class: names, open = false } = $props();</script>
// file: Page.svelte
<script lang="ts">
  import Old from './Old.svelte';
  import Plain from './Plain.svelte';
  import Row from './Row.svelte';
  import { current, load, Song, tooltip } from './song';
  let song = $state(new Song());
  let size = 1;
  const save = () => $current.play();
  // ^ references song.ts::current
  // ^ calls song.ts::Song.play
</script>
<Old {size} on:close|once={save}/> <Plain bind:open={size} class="a {size > 1 ? 'b' : '}'}" />
// ^ references Old.svelte
// ^ references Old.svelte::size
// ^ calls Page.svelte::save
// ^ references Plain.svelte::open
// ^ references Plain.svelte::names
<a use:tooltip onclick={() => { song.play(); }}>It's {@render row(1)}</a>
// ^ calls song.ts::tooltip
// ^ calls song.ts::Song.play
// ^ not broken
{#await load()}wait{:then songs}
  {#each songs as song, at (song.play())}
  // ^ calls song.ts::Song.play
    {@const next = songs[at + 1]}
    <Row {song} onpick={(picked) => picked.play()} />
    // ^ references Row.svelte::Props.song
    // ^ not references Page.svelte::song
    // ^ calls song.ts::Song.play
    {#if at<size}{next.play()}{:else if save()}{/if}
    // ^ calls song.ts::Song.play
    // ^ calls Page.svelte::save
  {/each}
{/await}
{#snippet row(save)}{save()}{/snippet}
// ^ not calls Page.svelte::save
{song}
// ^ references Page.svelte::song
`));
