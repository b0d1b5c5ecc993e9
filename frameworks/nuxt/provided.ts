/** The names that dependencies provide without an import, by package. */

const PROVIDED: Readonly<Record<string, string>> = {
  vue: `ref shallowRef computed reactive shallowReactive readonly toRef toRefs toValue toRaw unref isRef markRaw watch
    watchEffect nextTick h provide inject defineComponent defineAsyncComponent resolveComponent useTemplateRef useSlots
    useAttrs useId onMounted onUnmounted onUpdated onBeforeMount onBeforeUnmount onBeforeUpdate onActivated
    onDeactivated onScopeDispose onErrorCaptured getCurrentInstance Ref ComputedRef PropType InjectionKey MaybeRef`,
  pinia: 'defineStore storeToRefs acceptHMRUpdate',
  'vue-router': 'useRoute useRouter onBeforeRouteLeave onBeforeRouteUpdate',
  nuxt: `useNuxtApp useRuntimeConfig useAppConfig useState useFetch useLazyFetch useAsyncData useLazyAsyncData useCookie
    useHead useSeoMeta useError useRequestHeaders useRequestURL useRequestEvent navigateTo abortNavigation createError
    showError clearError refreshNuxtData`,
};

export const PACKAGE_OF: ReadonlyMap<string, string> = new Map(
  Object.entries(PROVIDED).flatMap(([owner, names]) => names.split(/\s+/).map((name) => [name, owner] as const)),
);
