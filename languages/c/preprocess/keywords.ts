import { wordSet } from 'spangraph/plugin';

export const PRIMITIVES = wordSet('void char short int long float double signed unsigned bool _Bool auto');
export const TAGS = wordSet('struct class union enum');
export const QUALIFIERS = wordSet(`const volatile restrict static extern inline register typedef constexpr consteval
  constinit virtual explicit friend mutable thread_local typename _Atomic _Noreturn`);
/** Words that no type or declarator runs across. */
export const STATEMENT_WORDS = wordSet(`if else for while do switch case default break continue return goto sizeof
  typeof __typeof __typeof__ asm __asm __asm__ _Alignof __alignof__ _Static_assert static_assert _Generic defined
  __try __except __finally`);
export const CPP_WORDS = wordSet(`new delete throw try catch using namespace template operator public protected private
  this noexcept override final decltype requires concept co_await co_return co_yield and or not xor alignof typeid`);
export const CASTS = wordSet('static_cast dynamic_cast reinterpret_cast const_cast');

/** Widespread names for attributes, which stand where no rule could tell them from a type or a name. */
export const ANNOTATIONS = wordSet(`__force __user __rcu __percpu __iomem __packed __init __exit __initdata __initconst
  __read_mostly __ro_after_init __maybe_unused __always_unused __unused __cold __must_check __bitwise __extension__
  __restrict __restrict__ ____cacheline_aligned ____cacheline_aligned_in_smp _Nullable _Nonnull`);

const C_KEYWORDS = new Set([...PRIMITIVES, ...TAGS, ...QUALIFIERS, ...STATEMENT_WORDS, 'true', 'false', 'NULL']);
const CPP_KEYWORDS = new Set([...C_KEYWORDS, ...CPP_WORDS, ...CASTS, 'nullptr']);

export function isKeyword(word: string, isCpp: boolean): boolean {
  return (isCpp ? CPP_KEYWORDS : C_KEYWORDS).has(word);
}

/** By convention a macro is in capitals, or reserved by leading underscores. */
export function looksLikeMacro(word: string): boolean {
  return /^(?:__|_[A-Z]|[A-Z][A-Z\d_]+$)/.test(word);
}
