import { checkLinks, graphOf, memoryProject, snapshotOf } from 'spangraph/testing';
import { expect, test } from 'vitest';

const SONG = `
// file: song.ts
export class Song { title = ''; play() {} }
export function load(): Song[] { return []; }
`;

test('a template sees its script, and uses the props and events of other components', () =>
  checkLinks(`${SONG}
// file: SongRow.vue
<script setup lang="ts">
import { toRefs } from 'vue';
import type { Song } from './song';
const props = withDefaults(defineProps<{ song: Song; hoverOnly?: boolean }>(), {
  hoverOnly: false,
  // ^ references SongRow.vue::props.hoverOnly
});
const emit = defineEmits<{ songPicked: [song: Song] }>();
const volume = defineModel<number>('volume');
toRefs(props).song.value.play();
// ^ references SongRow.vue::props.song
// ^ calls song.ts::Song.play
</script>
<template>
  <b v-if="hoverOnly" @click="emit('song-picked', song)">{{ song.play() }}</b>
  // ^ references SongRow.vue::props.hoverOnly
  // ^ references SongRow.vue::emit.songPicked
  // ^ calls song.ts::Song.play
</template>
// file: Badge.vue
<script setup lang="ts">
interface Props { toneName: string }
defineProps<Props>();
defineEmits(['close-all']);
</script>
// file: List.vue
<script setup lang="ts">
import { computed, defineAsyncComponent } from 'vue';
import SongRow from './SongRow.vue';
import { load } from './song';
const Badge = defineAsyncComponent(() => import('./Badge.vue'));
const songs = computed(() => load());
const song = 1;
const vFocus = {};
function save() {}
</script>
<template>
  <song-row v-for="(song, at) in songs" :key="song.title" :song hover-only v-model:volume="at" />
  // ^ references SongRow.vue
  // ^ references SongRow.vue::props.song
  // ^ references SongRow.vue::props.hoverOnly
  // ^ references SongRow.vue::volume
  // ^ references song.ts::Song.title
  // ^ not references List.vue::song
  <SongRow @song-picked="$event.play()" title="a" v-bind="{ hoverOnly: song > 1 }" v-focus>
  // ^ calls song.ts::Song.play
  // ^ references SongRow.vue::emit.songPicked
  // ^ references SongRow.vue::props.hoverOnly
  // ^ references List.vue::vFocus
  // ^ not broken
    <template #end="{ save }"><input @click="save"></template>
    // ^ not calls List.vue::save
  </SongRow>
  <Badge tone-name="a" @closeAll.once="save" />
  // ^ references Badge.vue
  // ^ references List.vue::Badge
  // ^ references Badge.vue::Props.toneName
  // ^ references Badge.vue::close-all
  // ^ calls List.vue::save
  <Badge :old-name="1" />
  // ^ broken
  {{ $t('a') }} {{ Math.max(song<2, 1) }} <router-link to="/" />
  // ^ not broken
</template>
`));

test('refs, styles, filters and mapped state use what the script declares', () =>
  checkLinks(`
// file: Gauge.vue
<script setup>
const needle = null;
const angle = '90deg';
</script>
<template>
  <i ref="needle" />
  // ^ references Gauge.vue::needle
</template>
<style>
i { rotate: v-bind(angle); }
// ^ references Gauge.vue::angle
</style>
// file: Price.vue
<script>
import { mapState } from 'vuex';
export default {
  filters: { rounded: (value) => value },
  computed: { ...mapState({ total: (state) => state.total }), ...mapState(['tax']) },
};
</script>
<template>
  {{ total | rounded }} {{ tax }}
  // ^ references Price.vue::default.total
  // ^ references Price.vue::default.rounded
  // ^ not broken
</template>
`));

test("a parent reaches what a component exposes and hands to its slots, and Nuxt's data keeps its type", () =>
  checkLinks(`${SONG}
// file: nuxt.config.ts
export default {};
// file: Shelf.vue
<script setup lang="ts">
import { load } from './song';
function rewind() {}
defineExpose({ rewind });
const { data: songs } = await useAsyncData('songs', async () => load());
</script>
<template><slot v-for="song in songs" name="row" :song="song" /></template>
// file: Room.vue
<script setup lang="ts">
import Shelf from './Shelf.vue';
const shelf = ref<InstanceType<typeof Shelf>>();
shelf.value?.rewind();
// ^ calls Shelf.vue::rewind
shelf.value?.$forceUpdate();
// ^ not broken
</script>
<template>
  <Shelf><template #row="{ song }">{{ song.play() }}</template></Shelf>
  // ^ calls song.ts::Song.play
  <Shelf v-slot="{ song }">{{ song.play() }}</Shelf>
  // ^ possible
</template>
`));

test('the Options API makes one instance of its parts, and stores lead to their functions', () =>
  checkLinks(`${SONG}
// file: store/cart.js
export const mutations = { [types.ADD](state) {}, clear(state) {} };
export const getters = { total: (state) => 1 };
export const actions = {
  clear({ commit, getters }) { commit('clear'); commit(types.ADD); return getters.total; },
  // ^ calls store/cart.js::mutations.clear
  // ^ calls store/cart.js::mutations.[types.ADD]
  // ^ references store/cart.js::getters.total
};
// file: store/user.js
export default { actions: { clear({ commit }) {} } };
// file: queue.ts
import { defineStore, storeToRefs } from 'pinia';
import { ref } from 'vue';
import { load } from './song';
export const useQueue = defineStore('queue', {
  state: () => ({ songs: load() }),
  getters: { first() { return this.songs[0]; } },
  actions: { start() { this.first.play(); } },
  // ^ references queue.ts::useQueue.first
  // ^ calls song.ts::Song.play
});
export const useHistory = defineStore('history', () => {
  function forget() {}
  return { songs: ref(load()), forget };
});
useQueue().start();
// ^ calls queue.ts::useQueue.start
useHistory().forget();
// ^ calls queue.ts::useHistory.forget
useHistory().songs[0].play();
// ^ calls song.ts::Song.play
storeToRefs(useQueue()).first.value.play();
// ^ calls song.ts::Song.play
// file: paging.js
export default { methods: { nextPage() {} } };
// file: Player.vue
<script lang="ts">
import { defineComponent, type PropType, ref } from 'vue';
import { load, Song } from './song';
export default defineComponent({
  props: { song: { type: Object as PropType<Song> }, showAll: Boolean },
  setup(props) {
    function stop() { props.song.play(); }
    // ^ references Player.vue::default.song
    // ^ calls song.ts::Song.play
    return { stop, others: ref(load()) };
  },
});
</script>
<template><a @click="stop">{{ others[0].play() }} {{ showAll }}</a></template>
// ^ calls Player.vue::default.setup.stop
// ^ calls song.ts::Song.play
// ^ references Player.vue::default.showAll
// file: Page.vue
<script>
import { mapActions } from 'vuex';
import Player from './Player.vue';
import paging from './paging';
import { load } from './song';
export default {
  components: { Player, LatePlayer: () => import('./Player.vue') },
  mixins: [paging],
  data: () => ({ songs: load() }),
  computed: { top() { return this.songs[0]; } },
  // ^ references Page.vue::default.data.songs
  watch: { top() { this.top.play(); }, songs: 'refresh' },
  // ^ calls song.ts::Song.play
  // ^ calls Page.vue::default.refresh
  mounted() { this.refresh(); this.nextPage(); this.$store.dispatch('user/clear'); },
  // ^ calls Page.vue::default.refresh
  // ^ calls paging.js::default.nextPage
  // ^ calls store/user.js::default.clear
  methods: { ...mapActions('cart', ['clear']), refresh() {} },
};
</script>
<template>
  <Player :song="top" show-all @click="clear()" />
  // ^ references Player.vue
  // ^ references Player.vue::default.showAll
  // ^ calls store/cart.js::actions.clear
  // ^ not broken
  <late-player show-all @click="load()" />
  // ^ references Player.vue::default.showAll
  // ^ not calls song.ts::load
</template>
`));

const NUXT = `
// file: web/composables/use-cart.ts
export default function () { return { total: ref(1), pay() {} }; }
// ^ external vue.ref
// file: web/utils/text.ts
export const slug = (text: string) => text;
// file: web/components/shop/form/FormField.vue
<script setup>defineProps({ helpText: String });</script>
// file: web/components/global/AppLogo.vue
<template><b /></template>
// file: web/pages/index.vue
<script setup lang="ts">
useCart().pay();
// ^ calls web/composables/use-cart.ts::default.pay
</script>
<template>
  <shop-form-field :help-text="slug('a')" /> <LazyAppLogo />
  // ^ references web/components/shop/form/FormField.vue::helpText
  // ^ references web/components/global/AppLogo.vue
  // ^ calls web/utils/text.ts::slug
</template>
// file: other/page.vue
<template><AppLogo /> {{ slug('a') }}</template>
// ^ not references web/components/global/AppLogo.vue
// ^ not calls web/utils/text.ts::slug
`;

test('Nuxt imports components and composables within its application, and an update equals a rebuild', async () => {
  const whole = `${NUXT}// file: web/nuxt.config.ts\nexport default defineNuxtConfig({});\n`;
  await checkLinks(whole);
  const project = await memoryProject(NUXT);
  await project.sync();
  project.files.set('web/nuxt.config.ts', 'export default defineNuxtConfig({});\n');
  expect(snapshotOf((await project.sync()).graph)).toEqual(snapshotOf(await graphOf(whole)));
});
