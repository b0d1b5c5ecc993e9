// What Kotlin's library does to types. Its classes are Java's, as on the JVM, and all that a file sees without an
// import is in this one package. Parameters are left out where nothing is inferred from them.
package kotlin

typealias Any = java.lang.Object
typealias Int = java.lang.Integer
typealias Char = java.lang.Character
typealias Array<T> = java.lang.`Array$`<T>
typealias ByteArray = Array<Byte>
typealias IntArray = Array<Int>
typealias LongArray = Array<Long>
typealias CharArray = Array<Char>
typealias Iterator<T> = java.util.Iterator<T>
typealias MutableIterator<T> = java.util.Iterator<T>
typealias MutableIterable<T> = Iterable<T>
typealias Collection<T> = java.util.Collection<T>
typealias MutableCollection<T> = java.util.Collection<T>
typealias List<T> = java.util.List<T>
typealias MutableList<T> = java.util.List<T>
typealias ArrayList<T> = java.util.ArrayList<T>
typealias ArrayDeque<T> = java.util.LinkedList<T>
typealias Set<T> = java.util.Set<T>
typealias MutableSet<T> = java.util.Set<T>
typealias HashSet<T> = java.util.HashSet<T>
typealias LinkedHashSet<T> = java.util.LinkedHashSet<T>
typealias Map<K, V> = java.util.Map<K, V>
typealias MutableMap<K, V> = java.util.Map<K, V>
typealias HashMap<K, V> = java.util.HashMap<K, V>
typealias LinkedHashMap<K, V> = java.util.LinkedHashMap<K, V>
typealias Comparator<T> = java.util.Comparator<T>
typealias Sequence<T> = Iterable<T>

data class Pair<A, B>(val first: A, val second: B)
data class Triple<A, B, C>(val first: A, val second: B, val third: C)
data class IndexedValue<T>(val index: Int, val value: T)
class Lazy<T>(val value: T)
class Regex
interface ClosedRange<T>
interface OpenEndRange<T>
open class IntProgression : Iterable<Int>
open class LongProgression : Iterable<Long>
open class CharProgression : Iterable<Char>
class IntRange(val first: Int, val last: Int) : IntProgression(), ClosedRange<Int>, OpenEndRange<Int>
class LongRange(val first: Long, val last: Long) : LongProgression(), ClosedRange<Long>, OpenEndRange<Long>
class CharRange(val first: Char, val last: Char) : CharProgression(), ClosedRange<Char>, OpenEndRange<Char>
class Result<T> {
  fun getOrNull(): T
  fun getOrThrow(): T
  fun getOrElse(other: (Throwable) -> T): T
  fun <R> map(change: (T) -> R): Result<R>
  fun onSuccess(action: (T) -> Unit): Result<T>
  fun onFailure(action: (Throwable) -> Unit): Result<T>
}

fun <T, R> T.let(block: (T) -> R): R
fun <T, R> T.run(block: T.() -> R): R
fun <T, R> T.use(block: (T) -> R): R
fun <T> T.apply(block: T.() -> Unit): T
fun <T> T.also(block: (T) -> Unit): T
fun <T> T.takeIf(test: (T) -> Boolean): T
fun <T> T.takeUnless(test: (T) -> Boolean): T
fun <T, R> T.runCatching(block: T.() -> R): Result<R>
fun <A, B> A.to(that: B): Pair<A, B>
val <T> T.javaClass: Class<T>
val <T> Class<T>.kotlin: kotlin.reflect.KClass<T>
fun <R> run(block: () -> R): R
fun <R> runCatching(block: () -> R): Result<R>
fun <T, R> with(receiver: T, block: T.() -> R): R
fun <R> synchronized(lock: Any, block: () -> R): R
fun <T> lazy(vararg mode: Any, make: () -> T): Lazy<T>
fun repeat(times: Int, action: (Int) -> Unit)
fun require(value: Boolean, message: () -> Any = x)
fun check(value: Boolean, message: () -> Any = x)
fun assert(value: Boolean, message: () -> Any = x)
fun <T> requireNotNull(value: T, message: () -> Any = x): T
fun <T> checkNotNull(value: T, message: () -> Any = x): T
fun error(message: Any): Nothing
fun TODO(reason: String = x): Nothing
fun print(value: Any)
fun println(value: Any = x)
fun <T> minOf(vararg values: T): T
fun <T> maxOf(vararg values: T): T
fun <T> compareBy(key: (T) -> Any): Comparator<T>
fun <T> compareByDescending(key: (T) -> Any): Comparator<T>

fun <T : Number> T.plus(other: Number): T
fun <T : Number> T.minus(other: Number): T
fun <T : Number> T.times(other: Number): T
fun <T : Number> T.div(other: Number): T
fun <T : Number> T.rem(other: Number): T
fun <T : Number> T.and(other: Number): T
fun <T : Number> T.or(other: Number): T
fun <T : Number> T.shl(bits: Int): T
fun <T : Number> T.shr(bits: Int): T
fun Int.rangeTo(end: Int): IntRange
fun Long.rangeTo(end: Long): LongRange
fun Char.rangeTo(end: Char): CharRange
fun Int.rangeUntil(end: Int): IntRange
fun Long.rangeUntil(end: Long): LongRange
fun Char.rangeUntil(end: Char): CharRange
fun Int.until(end: Int): IntRange
fun Long.until(end: Long): LongRange
fun Char.until(end: Char): CharRange
fun Int.downTo(end: Int): IntProgression
fun Long.downTo(end: Long): LongProgression
fun Char.downTo(end: Char): CharProgression
fun Int.rangeTo(end: Long): LongRange
fun Int.until(end: Long): LongRange
fun Double.rangeTo(end: Double): ClosedRange<Double>
fun Float.rangeTo(end: Float): ClosedRange<Float>
fun Comparable<*>.toInt(): Int
fun Comparable<*>.toLong(): Long
fun Comparable<*>.toDouble(): Double
fun Comparable<*>.toByte(): Byte
fun Number.toInt(): Int
fun Number.toLong(): Long
fun Number.toDouble(): Double
fun Comparable<*>.toChar(): Char
val Char.code: Int

fun buildString(capacity: Int = x, block: StringBuilder.() -> Unit): String
fun String.plus(other: Any): String
fun String.get(at: Int): Char
fun String.split(vararg separators: Any, limit: Int = x): List<String>
fun String.lowercase(): String
fun String.uppercase(): String
fun String.trimIndent(): String
fun String.trimMargin(): String
fun String.removePrefix(): String
fun String.removeSuffix(): String
fun String.substringAfter(): String
fun String.substringBefore(): String
fun String.orEmpty(): String
fun String.toByteArray(): ByteArray

fun <T> arrayOf(vararg items: T): Array<T>
fun <T> arrayOfNulls(size: Int): Array<T>
fun <T> emptyArray(): Array<T>
fun byteArrayOf(vararg items: Byte): ByteArray
fun <T> listOf(vararg items: T): List<T>
fun <T> listOfNotNull(vararg items: T): List<T>
fun <T> mutableListOf(vararg items: T): List<T>
fun <T> arrayListOf(vararg items: T): ArrayList<T>
fun <T> emptyList(): List<T>
fun <T> buildList(capacity: Int = x, block: List<T>.() -> Unit): List<T>
fun <T> buildSet(capacity: Int = x, block: Set<T>.() -> Unit): Set<T>
fun <K, V> buildMap(capacity: Int = x, block: Map<K, V>.() -> Unit): Map<K, V>
fun <T> setOf(vararg items: T): Set<T>
fun <T> mutableSetOf(vararg items: T): Set<T>
fun <T> emptySet(): Set<T>
fun <T> sequenceOf(vararg items: T): Iterable<T>
fun <T> generateSequence(seed: T, next: (T) -> T): Iterable<T>
fun <K, V> mapOf(vararg entries: Pair<K, V>): Map<K, V>
fun <K, V> mutableMapOf(vararg entries: Pair<K, V>): Map<K, V>
fun <K, V> hashMapOf(vararg entries: Pair<K, V>): Map<K, V>
fun <K, V> emptyMap(): Map<K, V>

val Array<*>.size: Int
fun <T> Array<T>.get(at: Int): T
fun <T> Array<T>.set(at: Int, item: T)
fun <T> Array<T>.toList(): List<T>
fun <T> Array<T>.asList(): List<T>
fun <T> Array<T>.first(test: (T) -> Boolean = x): T
fun <T> Array<T>.firstOrNull(test: (T) -> Boolean = x): T
fun <T> Array<T>.find(test: (T) -> Boolean): T
fun <T> Array<T>.any(test: (T) -> Boolean): Boolean
fun <T> Array<T>.filter(test: (T) -> Boolean): List<T>
fun <T> Array<T>.forEach(action: (T) -> Unit)
fun <T, R> Array<T>.map(change: (T) -> R): List<R>

fun <T> Iterable<T>.first(test: (T) -> Boolean = x): T
fun <T> Iterable<T>.firstOrNull(test: (T) -> Boolean = x): T
fun <T> Iterable<T>.last(test: (T) -> Boolean = x): T
fun <T> Iterable<T>.lastOrNull(test: (T) -> Boolean = x): T
fun <T> Iterable<T>.single(test: (T) -> Boolean = x): T
fun <T> Iterable<T>.singleOrNull(test: (T) -> Boolean = x): T
fun <T> Iterable<T>.find(test: (T) -> Boolean): T
fun <T> Iterable<T>.findLast(test: (T) -> Boolean): T
fun <T> Iterable<T>.maxByOrNull(key: (T) -> Any): T
fun <T> Iterable<T>.minByOrNull(key: (T) -> Any): T
fun <T> Iterable<T>.any(test: (T) -> Boolean = x): Boolean
fun <T> Iterable<T>.all(test: (T) -> Boolean): Boolean
fun <T> Iterable<T>.none(test: (T) -> Boolean = x): Boolean
fun <T> Iterable<T>.count(test: (T) -> Boolean = x): Int
fun <T> Iterable<T>.indexOfFirst(test: (T) -> Boolean): Int
fun <T> Iterable<T>.removeAll(test: (T) -> Boolean): Boolean
fun <T, R> Iterable<T>.sumOf(value: (T) -> R): R
fun <T, R> Iterable<T>.maxOf(value: (T) -> R): R
fun <T> Iterable<T>.forEachIndexed(action: (Int, T) -> Unit)
fun <T> Iterable<T>.onEach(action: (T) -> Unit): List<T>
fun <T> Iterable<T>.filter(test: (T) -> Boolean): List<T>
fun <T> Iterable<T>.filterNot(test: (T) -> Boolean): List<T>
fun <T> Iterable<T>.filterNotNull(): List<T>
fun <R> Iterable<*>.filterIsInstance(): List<R>
fun <T> Iterable<T>.takeWhile(test: (T) -> Boolean): List<T>
fun <T> Iterable<T>.take(count: Int): List<T>
fun <T> Iterable<T>.step(size: Number): Iterable<T>
fun <T> Iterable<T>.drop(count: Int): List<T>
fun <T> Iterable<T>.distinct(): List<T>
fun <T> Iterable<T>.distinctBy(key: (T) -> Any): List<T>
fun <T> Iterable<T>.reversed(): List<T>
fun <T> Iterable<T>.sorted(): List<T>
fun <T> Iterable<T>.sortedBy(key: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedByDescending(key: (T) -> Any): List<T>
fun <T> Iterable<T>.sortedWith(order: Comparator<T>): List<T>
fun <T> Iterable<T>.plus(other: Any): List<T>
fun <T> Iterable<T>.minus(other: Any): List<T>
fun <T> Set<T>.plus(other: Any): Set<T>
fun <T> Set<T>.minus(other: Any): Set<T>
fun <K, V> Map<K, V>.plus(other: Any): Map<K, V>
fun <T> Iterable<T>.orEmpty(): List<T>
fun <T> Iterable<T>.toList(): List<T>
fun <T> Iterable<T>.toMutableList(): List<T>
fun <T> Iterable<T>.toSet(): Set<T>
fun <T> Iterable<T>.toMutableSet(): Set<T>
fun <T> Iterable<T>.toTypedArray(): Array<T>
fun <T> Iterable<T>.asSequence(): Iterable<T>
fun <T> Iterable<T>.withIndex(): Iterable<IndexedValue<T>>
fun <T> Iterable<T>.partition(test: (T) -> Boolean): Pair<List<T>, List<T>>
fun <T, R> Iterable<T>.zip(other: Iterable<R>): List<Pair<T, R>>
fun <T, R> Iterable<T>.map(change: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapNotNull(change: (T) -> R): List<R>
fun <T, R> Iterable<T>.mapIndexed(change: (Int, T) -> R): List<R>
fun <T, R> Iterable<T>.flatMap(change: (T) -> Iterable<R>): List<R>
fun <T, R> Iterable<T>.firstNotNullOfOrNull(change: (T) -> R): R
fun <T> Iterable<Iterable<T>>.flatten(): List<T>
fun <T, R> Iterable<T>.fold(start: R, step: (R, T) -> R): R
fun <T> Iterable<T>.reduce(step: (T, T) -> T): T
fun <T, K> Iterable<T>.groupBy(key: (T) -> K): Map<K, List<T>>
fun <T, K> Iterable<T>.associateBy(key: (T) -> K): Map<K, T>
fun <T, V> Iterable<T>.associateWith(value: (T) -> V): Map<T, V>
fun <T, K, V> Iterable<T>.associate(entry: (T) -> Pair<K, V>): Map<K, V>
fun <K, V> Iterable<Pair<K, V>>.toMap(): Map<K, V>
fun <T> Iterable<T>.joinToString(separator: String = x, prefix: String = x, postfix: String = x, transform: (T) -> Any = x): String
fun <T, R, C> Iterable<T>.mapTo(target: C, change: (T) -> R): C
fun <T> List<T>.getOrNull(at: Int): T
fun <T> List<T>.removeAt(at: Int): T
fun <T> List<T>.removeFirstOrNull(): T
fun <T> List<T>.component1(): T
fun <T> List<T>.component2(): T
fun Collection<*>.isNotEmpty(): Boolean
val Collection<*>.indices: IntRange
val Array<*>.indices: IntRange

val <K, V> Map<K, V>.keys: Set<K>
val <K, V> Map<K, V>.entries: Set<java.util.Map.Entry<K, V>>
fun <K, V> Map<K, V>.set(key: K, value: V)
fun <K, V> Map<K, V>.getValue(key: K): V
fun <K, V> Map<K, V>.getOrPut(key: K, make: () -> V): V
fun <K, V> Map<K, V>.getOrElse(key: K, make: () -> V): V
fun <K, V> Map<K, V>.toMap(): Map<K, V>
fun <K, V> Map<K, V>.toMutableMap(): Map<K, V>
fun <K, V> Map<K, V>.forEach(action: (java.util.Map.Entry<K, V>) -> Unit)
fun <K, V> Map<K, V>.filter(test: (java.util.Map.Entry<K, V>) -> Boolean): Map<K, V>
fun <K, V, R> Map<K, V>.map(change: (java.util.Map.Entry<K, V>) -> R): List<R>
fun <K, V, R> Map<K, V>.mapValues(change: (java.util.Map.Entry<K, V>) -> R): Map<K, R>
fun <K, V> java.util.Map.Entry<K, V>.component1(): K
fun <K, V> java.util.Map.Entry<K, V>.component2(): V
