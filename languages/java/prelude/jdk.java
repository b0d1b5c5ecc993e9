// What the JDK does to types: its hierarchy, and the methods whose results matter. Parameters are left out where
// nothing is inferred from them. A repository that defines one of these classes replaces it.
import java.io.*; import java.lang.annotation.*; import java.lang.reflect.*; import java.util.*;
import java.util.concurrent.*; import java.util.function.*; import java.util.stream.*;

package java.lang;
@Complete class Object {
  boolean equals(Object other); int hashCode(); String toString(); Class<?> getClass(); Object clone(); void finalize();
  void notify(); void notifyAll(); void wait(); void wait(long millis); void wait(long millis, int nanos);
}
@Complete final class Array$<T> implements Cloneable, Serializable { int length; T[] clone(); }
@Complete interface Cloneable {}
@Complete interface Comparable<T> { int compareTo(T other); }
@Complete interface Runnable { void run(); }
@Complete interface AutoCloseable { void close(); }
@Complete interface Iterable<T> { Iterator<T> iterator(); default void forEach(Consumer<T> action); default Spliterator<T> spliterator(); }
interface CharSequence { int length(); char charAt(int at); CharSequence subSequence(int from, int to); }
interface Appendable {} interface Readable {}
final class String implements CharSequence, Comparable<String>, Serializable {
  String substring(); String trim(); String strip(); String toLowerCase(); String toUpperCase(); String replace();
  String replaceAll(); String replaceFirst(); String concat(); String repeat(); String intern(); String formatted();
  static String format(); static String valueOf(); static String join(); String[] split(); byte[] getBytes();
  char[] toCharArray(); int indexOf(); int lastIndexOf(); int codePointAt(); boolean isEmpty(); boolean isBlank();
  boolean contains(); boolean startsWith(); boolean endsWith(); boolean matches(); boolean equalsIgnoreCase();
  Stream<String> lines();
}
final class StringBuilder implements CharSequence, Appendable { StringBuilder append(); StringBuilder insert(); String substring(); }
final class StringBuffer implements CharSequence, Appendable { StringBuffer append(); }
class Number implements Serializable { int intValue(); long longValue(); double doubleValue(); float floatValue(); short shortValue(); byte byteValue(); }
final class Integer extends Number implements Comparable<Integer> { static int MAX_VALUE, MIN_VALUE; static Integer valueOf(); static int parseInt(); static int compare(); static String toHexString(); }
final class Long extends Number implements Comparable<Long> { static long MAX_VALUE, MIN_VALUE; static Long valueOf(); static long parseLong(); static int compare(); }
final class Short extends Number implements Comparable<Short> { static short MAX_VALUE, MIN_VALUE; static Short valueOf(); static short parseShort(); }
final class Byte extends Number implements Comparable<Byte> { static byte MAX_VALUE, MIN_VALUE; static Byte valueOf(); static byte parseByte(); }
final class Double extends Number implements Comparable<Double> { static double MAX_VALUE, MIN_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; static Double valueOf(); static double parseDouble(); static int compare(); }
final class Float extends Number implements Comparable<Float> { static float MAX_VALUE, MIN_VALUE, NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY; static Float valueOf(); static float parseFloat(); }
final class Boolean implements Comparable<Boolean>, Serializable { static Boolean TRUE, FALSE; static Boolean valueOf(); static boolean parseBoolean(); boolean booleanValue(); }
final class Character implements Comparable<Character>, Serializable { static char MAX_VALUE, MIN_VALUE; static Character valueOf(); char charValue(); }
final class Math { static <T> T min(T a, T b); static <T> T max(T a, T b); static <T> T abs(T a); static double pow(); static double sqrt(); static double floor(); static double ceil(); static long round(); }
final class System { static PrintStream out, err; static InputStream in; static long currentTimeMillis(); static long nanoTime(); static String getProperty(); static String lineSeparator(); }
final class Class<T> implements Type, AnnotatedElement, Serializable {
  T cast(Object value); T newInstance(); T[] getEnumConstants(); <U> Class<U> asSubclass(Class<U> type); static Class<?> forName();
  String getName(); String getSimpleName(); String getCanonicalName(); Class<?> getSuperclass(); Class<?> getComponentType();
  Class<?> getEnclosingClass(); Class<?> getDeclaringClass(); Class<?>[] getInterfaces(); Type getGenericSuperclass(); int getModifiers();
  Constructor<T> getConstructor(); Constructor<T> getDeclaredConstructor(); Constructor<?>[] getConstructors(); Method getMethod();
  Method getDeclaredMethod(); Method[] getMethods(); Method[] getDeclaredMethods(); Field getField(); Field getDeclaredField();
  Field[] getDeclaredFields(); ClassLoader getClassLoader(); InputStream getResourceAsStream(); boolean isInstance(); boolean isAssignableFrom();
}
@Complete class Enum<E> implements Comparable<E>, Serializable { String name(); int ordinal(); Class<E> getDeclaringClass(); static <T> T valueOf(Class<T> type, String name); }
@Complete class Record {}
class Thread implements Runnable { Thread(Runnable task); static Thread currentThread(); String getName(); StackTraceElement[] getStackTrace(); }
class ThreadLocal<T> { T get(); static <S> ThreadLocal<S> withInitial(Supplier<S> initial); }
class InheritableThreadLocal<T> extends ThreadLocal<T> {}
class Throwable implements Serializable { String getMessage(); String getLocalizedMessage(); Throwable getCause(); Throwable initCause(Throwable cause); Throwable[] getSuppressed(); StackTraceElement[] getStackTrace(); }
class Exception extends Throwable {} class Error extends Throwable {} class RuntimeException extends Exception {}
class AssertionError extends Error {} class LinkageError extends Error {} class NoClassDefFoundError extends LinkageError {}
class VirtualMachineError extends Error {} class OutOfMemoryError extends VirtualMachineError {} class ThreadDeath extends Error {}
class StackOverflowError extends VirtualMachineError {} class InternalError extends VirtualMachineError {}
class InterruptedException extends Exception {} class CloneNotSupportedException extends Exception {}
class ReflectiveOperationException extends Exception {} class ClassNotFoundException extends ReflectiveOperationException {}
class NoSuchMethodException extends ReflectiveOperationException {} class NoSuchFieldException extends ReflectiveOperationException {}
class IllegalAccessException extends ReflectiveOperationException {} class InstantiationException extends ReflectiveOperationException {}
class IllegalArgumentException extends RuntimeException {} class NumberFormatException extends IllegalArgumentException {}
class IllegalStateException extends RuntimeException {} class NullPointerException extends RuntimeException {}
class UnsupportedOperationException extends RuntimeException {} class ClassCastException extends RuntimeException {}
class IndexOutOfBoundsException extends RuntimeException {} class ArithmeticException extends RuntimeException {}
class ArrayIndexOutOfBoundsException extends IndexOutOfBoundsException {} class StringIndexOutOfBoundsException extends IndexOutOfBoundsException {}
class SecurityException extends RuntimeException {} class ArrayStoreException extends RuntimeException {}
class NegativeArraySizeException extends RuntimeException {} class TypeNotPresentException extends RuntimeException {}
class IllegalMonitorStateException extends RuntimeException {} class IllegalThreadStateException extends IllegalArgumentException {}
class NoSuchMethodError extends LinkageError {} class NoSuchFieldError extends LinkageError {} class AbstractMethodError extends LinkageError {}
class IllegalAccessError extends LinkageError {} class ExceptionInInitializerError extends LinkageError {} class VerifyError extends LinkageError {}
class UnsatisfiedLinkError extends LinkageError {} class IncompatibleClassChangeError extends LinkageError {} class ClassFormatError extends LinkageError {}
class UnsupportedClassVersionError extends LinkageError {} class UnknownError extends VirtualMachineError {}
final class Void {} final class StackTraceElement { String getClassName(); String getMethodName(); } final class StrictMath {}
class ClassLoader { Class<?> loadClass(); } class ClassValue<T> { T get(Class<?> type); } class Runtime {} class Process { int waitFor(); int exitValue(); } class ProcessBuilder {}
interface ProcessHandle {} class Package implements AnnotatedElement {} class Module {} class ModuleLayer {} class ThreadGroup {}
class SecurityManager {} class StackWalker {} class RuntimePermission {}
@interface Override {} @interface Deprecated {} @interface SuppressWarnings {} @interface SafeVarargs {} @interface FunctionalInterface {}

package java.lang.annotation;
@Complete interface Annotation { Class<Annotation> annotationType(); }
@interface Retention {} @interface Target {} @interface Documented {} @interface Inherited {} class RetentionPolicy {} class ElementType {}

package java.lang.reflect;
interface Type {} interface GenericArrayType extends Type { Type getGenericComponentType(); }
interface ParameterizedType extends Type { Type[] getActualTypeArguments(); Type getRawType(); Type getOwnerType(); }
interface WildcardType extends Type { Type[] getUpperBounds(); Type[] getLowerBounds(); }
interface TypeVariable<D> extends Type { Type[] getBounds(); String getName(); }
interface AnnotatedElement { <A> A getAnnotation(Class<A> type); <A> A[] getAnnotationsByType(Class<A> type); Annotation[] getAnnotations(); }
interface Member { String getName(); int getModifiers(); Class<?> getDeclaringClass(); }
class AccessibleObject implements AnnotatedElement {}
class Executable extends AccessibleObject implements Member { Class<?>[] getParameterTypes(); Type[] getGenericParameterTypes(); }
final class Method extends Executable { Object invoke(); Class<?> getReturnType(); Type getGenericReturnType(); }
final class Constructor<T> extends Executable { T newInstance(); }
final class Field extends AccessibleObject implements Member { Object get(); Class<?> getType(); Type getGenericType(); }
final class Array { static Object get(); static int getLength(); static Object newInstance(); }
interface InvocationHandler { Object invoke(Object proxy, Method method, Object[] args); }
class InvocationTargetException extends ReflectiveOperationException { Throwable getTargetException(); }

package java.lang.ref;
class Reference<T> { T get(); }
class WeakReference<T> extends Reference<T> { WeakReference(T value); } class SoftReference<T> extends Reference<T> { SoftReference(T value); }

package java.io;
@Complete interface Serializable {} @Complete interface Closeable extends AutoCloseable {} @Complete interface Flushable { void flush(); }
class IOException extends Exception {} class EOFException extends IOException {} class FileNotFoundException extends IOException {}
class UncheckedIOException extends RuntimeException {}
class File implements Comparable<File>, Serializable { String getName(); String getPath(); String getAbsolutePath(); File getParentFile(); File[] listFiles(); long length(); java.nio.file.Path toPath(); }
class InputStream implements Closeable { int read(); byte[] readAllBytes(); } class OutputStream implements Closeable, Flushable {}
class Reader implements Closeable, Readable { int read(); } class Writer implements Closeable, Flushable, Appendable {}
class ByteArrayInputStream extends InputStream {} class FileInputStream extends InputStream {} class BufferedInputStream extends InputStream {}
class ByteArrayOutputStream extends OutputStream { byte[] toByteArray(); } class FileOutputStream extends OutputStream {}
class BufferedOutputStream extends OutputStream {} class PrintStream extends OutputStream implements Appendable {}
class StringReader extends Reader {} class InputStreamReader extends Reader {} class FileReader extends InputStreamReader {}
class BufferedReader extends Reader { String readLine(); } class CharArrayReader extends Reader {} class CharArrayWriter extends Writer {}
class StringWriter extends Writer {} class PrintWriter extends Writer {} class OutputStreamWriter extends Writer {}
class FileWriter extends OutputStreamWriter {} class BufferedWriter extends Writer {}

package java.nio.file;
interface Path extends Comparable<Path>, Iterable<Path> { Path resolve(); Path getParent(); Path getFileName(); Path toAbsolutePath(); File toFile(); static Path of(); }
final class Paths { static Path get(); }

final class Files { static byte[] readAllBytes(); static String readString(); static List<String> readAllLines(); static InputStream newInputStream(); static Stream<java.nio.file.Path> walk(); }

package java.nio.charset;
class Charset implements Comparable<Charset> { static Charset forName(); static Charset defaultCharset(); String name(); String displayName(); }
final class StandardCharsets { static java.nio.charset.Charset UTF_8, UTF_16, UTF_16BE, UTF_16LE, US_ASCII, ISO_8859_1; }

package java.math;
class BigDecimal extends Number implements Comparable<BigDecimal> { static BigDecimal ZERO, ONE, TEN; static BigDecimal valueOf(); }
class BigInteger extends Number implements Comparable<BigInteger> { static BigInteger ZERO, ONE, TEN; static BigInteger valueOf(); }

package java.util.function;
@Complete interface Supplier<T> { T get(); }
@Complete interface Consumer<T> { void accept(T value); default Consumer<T> andThen(Consumer<T> next); }
@Complete interface BiConsumer<T, U> { void accept(T first, U second); default BiConsumer<T, U> andThen(BiConsumer<T, U> next); }
interface Function<T, R> { R apply(T value); default <V> Function<T, V> andThen(Function<R, V> next); static <S> Function<S, S> identity(); }
interface BiFunction<T, U, R> { R apply(T first, U second); }
interface UnaryOperator<T> extends Function<T, T> {} interface BinaryOperator<T> extends BiFunction<T, T, T> {}
interface Predicate<T> { boolean test(T value); default Predicate<T> and(Predicate<T> other); default Predicate<T> or(Predicate<T> other); default Predicate<T> negate(); static <S> Predicate<S> not(Predicate<S> other); }
interface BiPredicate<T, U> { boolean test(T first, U second); }
interface IntFunction<R> { R apply(int value); } interface ToIntFunction<T> { int applyAsInt(T value); }
interface ToLongFunction<T> { long applyAsLong(T value); } interface ToDoubleFunction<T> { double applyAsDouble(T value); }
interface BooleanSupplier { boolean getAsBoolean(); } interface IntConsumer { void accept(int value); }

package java.util;
interface Iterator<E> { boolean hasNext(); E next(); default void remove(); default void forEachRemaining(Consumer<E> action); }
interface ListIterator<E> extends Iterator<E> { E previous(); int nextIndex(); } interface Spliterator<T> {}
interface Enumeration<E> { boolean hasMoreElements(); E nextElement(); }
interface Collection<E> extends Iterable<E> {
  int size(); boolean isEmpty(); boolean contains(Object item); boolean add(E item); boolean remove(Object item); boolean addAll(Collection<E> items);
  void clear(); Stream<E> stream(); Stream<E> parallelStream(); boolean removeIf(Predicate<E> test); Object[] toArray(); <T> T[] toArray(T[] array);
}
interface List<E> extends Collection<E> {
  E get(int at); E set(int at, E item); E remove(int at); E getFirst(); E getLast(); int indexOf(Object item); List<E> subList(int from, int to);
  ListIterator<E> listIterator(); void sort(Comparator<E> order); void replaceAll(UnaryOperator<E> change);
  static <T> List<T> of(T... items); static <T> List<T> copyOf(Collection<T> items);
}
interface Set<E> extends Collection<E> { static <T> Set<T> of(T... items); static <T> Set<T> copyOf(Collection<T> items); }
interface SortedSet<E> extends Set<E> { E first(); E last(); } interface NavigableSet<E> extends SortedSet<E> { E floor(E item); E ceiling(E item); E pollFirst(); }
interface Queue<E> extends Collection<E> { E poll(); E peek(); E remove(); E element(); }
interface Deque<E> extends Queue<E> { E pop(); E getFirst(); E getLast(); E peekFirst(); E peekLast(); E pollFirst(); E pollLast(); E removeFirst(); E removeLast(); Iterator<E> descendingIterator(); }
class AbstractCollection<E> implements Collection<E> {} class AbstractList<E> extends AbstractCollection<E> implements List<E> {}
class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {} class AbstractMap<K, V> implements Map<K, V> {}
class ArrayList<E> extends AbstractList<E> implements Serializable { ArrayList(Collection<E> items); }
class LinkedList<E> extends AbstractList<E> implements Deque<E> { LinkedList(Collection<E> items); }
class Vector<E> extends AbstractList<E> { E elementAt(int at); Enumeration<E> elements(); } class Stack<E> extends Vector<E> { E pop(); E peek(); }
class ArrayDeque<E> implements Deque<E> {} class PriorityQueue<E> implements Queue<E> { PriorityQueue(Comparator<E> order); }
class HashSet<E> extends AbstractSet<E> { HashSet(Collection<E> items); } class LinkedHashSet<E> extends HashSet<E> { LinkedHashSet(Collection<E> items); }
class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E> { TreeSet(Collection<E> items); TreeSet(Comparator<E> order); }
class EnumSet<E> extends AbstractSet<E> { static <T> EnumSet<T> of(T... items); static <T> EnumSet<T> allOf(Class<T> type); static <T> EnumSet<T> noneOf(Class<T> type); }
interface Map<K, V> {
  interface Entry<K, V> { K getKey(); V getValue(); }
  V get(Object key); V put(K key, V value); V remove(Object key); V getOrDefault(Object key, V other); V putIfAbsent(K key, V value);
  V computeIfAbsent(K key, Function<K, V> make); V computeIfPresent(K key, BiFunction<K, V, V> change); V compute(K key, BiFunction<K, V, V> change);
  V merge(K key, V value, BiFunction<V, V, V> join); void forEach(BiConsumer<K, V> action); int size(); boolean isEmpty(); boolean containsKey(Object key);
  void clear(); Set<K> keySet(); Collection<V> values(); Set<Entry<K, V>> entrySet(); static <A, B> Map<A, B> of(A key, B value); static <A, B> Entry<A, B> entry(A key, B value);
}
interface SortedMap<K, V> extends Map<K, V> { K firstKey(); K lastKey(); } interface NavigableMap<K, V> extends SortedMap<K, V> { Entry<K, V> firstEntry(); Entry<K, V> lastEntry(); Entry<K, V> floorEntry(K key); }
class HashMap<K, V> extends AbstractMap<K, V> { HashMap(Map<K, V> entries); } class LinkedHashMap<K, V> extends HashMap<K, V> {}
class TreeMap<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V> {} class EnumMap<K, V> extends AbstractMap<K, V> {}
class IdentityHashMap<K, V> extends AbstractMap<K, V> {} class WeakHashMap<K, V> extends AbstractMap<K, V> {}
class Hashtable<K, V> implements Map<K, V> {} class Properties extends Hashtable<Object, Object> { String getProperty(); }
interface Comparator<T> {
  int compare(T first, T second); default Comparator<T> reversed(); default <U> Comparator<T> thenComparing(Function<T, U> key);
  static <S, U> Comparator<S> comparing(Function<S, U> key); static <S> Comparator<S> comparingInt(ToIntFunction<S> key);
  static <S> Comparator<S> comparingLong(ToLongFunction<S> key); static <S> Comparator<S> comparingDouble(ToDoubleFunction<S> key);
}
final class Optional<T> {
  static <S> Optional<S> of(S value); static <S> Optional<S> ofNullable(S value); static <S> Optional<S> empty(); T get(); T orElse(T other);
  T orElseGet(Supplier<T> other); T orElseThrow(); boolean isPresent(); void ifPresent(Consumer<T> action); void ifPresentOrElse(Consumer<T> action, Runnable other);
  Optional<T> filter(Predicate<T> test); Optional<T> or(Supplier<Optional<T>> other); <U> Optional<U> map(Function<T, U> change);
  <U> Optional<U> flatMap(Function<T, Optional<U>> change); Stream<T> stream();
}
final class Objects { static <T> T requireNonNull(T value); static <T> T requireNonNullElse(T value, T other); static int hash(); static boolean equals(Object a, Object b); static String toString(Object value); }
final class Arrays {
  static <T> List<T> asList(T... items); static <T> Stream<T> stream(T[] items); static <T> T[] copyOf(T[] items, int length);
  static <T> T[] copyOfRange(T[] items, int from, int to); static <T> void sort(T[] items, Comparator<T> order); static String toString(Object items); static boolean equals(Object a, Object b);
}
final class Collections { static <T> ArrayList<T> list(Enumeration<T> items);
  static <T> List<T> emptyList(); static <T> Set<T> emptySet(); static <K, V> Map<K, V> emptyMap(); static <T> List<T> singletonList(T item);
  static <T> Set<T> singleton(T item); static <K, V> Map<K, V> singletonMap(K key, V value); static <T> List<T> unmodifiableList(List<T> items);
  static <T> Set<T> unmodifiableSet(Set<T> items); static <T> Collection<T> unmodifiableCollection(Collection<T> items); static <T> List<T> nCopies(int count, T item);
  static <K, V> Map<K, V> unmodifiableMap(Map<K, V> entries); static <T> void sort(List<T> items, Comparator<T> order); static <T> T max(Collection<T> items); static <T> T min(Collection<T> items);
}
final class ServiceLoader<S> implements Iterable<S> { static <T> ServiceLoader<T> load(Class<T> type); }
class Date implements Comparable<Date>, Serializable { long getTime(); } class Random { int nextInt(); long nextLong(); double nextDouble(); }
final class Locale {} final class UUID implements Comparable<UUID>, Serializable { static UUID randomUUID(); } class NoSuchElementException extends RuntimeException {}

package java.util.regex;
final class Pattern { static Pattern compile(); static String quote(); Matcher matcher(); String pattern(); String[] split(); }
final class Matcher { String group(); String replaceAll(); boolean find(); boolean matches(); int start(); int end(); }

package java.util.stream;
interface Stream<T> extends AutoCloseable {
  static <S> Stream<S> of(S... items); static <S> Stream<S> concat(Stream<S> first, Stream<S> second); Stream<T> filter(Predicate<T> test);
  <R> Stream<R> map(Function<T, R> change); <R> Stream<R> flatMap(Function<T, Stream<R>> change); Stream<T> peek(Consumer<T> action);
  IntStream mapToInt(ToIntFunction<T> change); LongStream mapToLong(ToLongFunction<T> change); DoubleStream mapToDouble(ToDoubleFunction<T> change);
  Stream<T> sorted(Comparator<T> order); Stream<T> distinct(); Stream<T> limit(); Stream<T> skip(); Stream<T> parallel(); Stream<T> takeWhile(Predicate<T> test);
  void forEach(Consumer<T> action); void forEachOrdered(Consumer<T> action); boolean anyMatch(Predicate<T> test); boolean allMatch(Predicate<T> test); boolean noneMatch(Predicate<T> test);
  Optional<T> findFirst(); Optional<T> findAny(); Optional<T> min(Comparator<T> order); Optional<T> max(Comparator<T> order); long count(); Iterator<T> iterator();
  Optional<T> reduce(BinaryOperator<T> join); T reduce(T start, BinaryOperator<T> join); List<T> toList(); <A> A[] toArray(IntFunction<A[]> make);
  <R, A> R collect(Collector<T, A, R> collector);
}
interface IntStream { static IntStream range(); static IntStream rangeClosed(); <U> Stream<U> mapToObj(IntFunction<U> change); void forEach(IntConsumer action); int sum(); }
interface LongStream { long sum(); } interface DoubleStream { double sum(); } interface Collector<T, A, R> {}
final class Collectors {
  static <T> Collector<T, ?, List<T>> toList(); static <T> Collector<T, ?, Set<T>> toSet(); static Collector<CharSequence, ?, String> joining();
  static <T, K, V> Collector<T, ?, Map<K, V>> toMap(Function<T, K> key, Function<T, V> value, Object... rest);
  static <T, K> Collector<T, ?, Map<K, List<T>>> groupingBy(Function<T, K> key); static <T, K, A, D> Collector<T, ?, Map<K, D>> groupingBy(Function<T, K> key, Collector<T, A, D> inner);
  static <T> Collector<T, ?, Map<Boolean, List<T>>> partitioningBy(Predicate<T> test); static <T, U, A, R> Collector<T, ?, R> mapping(Function<T, U> change, Collector<U, A, R> inner);
}

package java.util.concurrent;
@Complete interface Callable<V> { V call(); } @Complete interface Executor { void execute(Runnable task); }
interface ExecutorService extends Executor { <T> Future<T> submit(Callable<T> task); Future<?> submit(Runnable task); void shutdown(); }
interface ScheduledExecutorService extends ExecutorService {} interface ThreadFactory { Thread newThread(Runnable task); }
interface Future<V> { V get(); boolean isDone(); } class FutureTask<V> implements Future<V>, Runnable { FutureTask(Callable<V> task); }
interface CompletionStage<T> {
  <U> CompletableFuture<U> thenApply(Function<T, U> next); <U> CompletableFuture<U> thenCompose(Function<T, CompletionStage<U>> next);
  CompletableFuture<Void> thenAccept(Consumer<T> next); <U> CompletableFuture<U> handle(BiFunction<T, Throwable, U> next);
  CompletableFuture<T> whenComplete(BiConsumer<T, Throwable> next); CompletableFuture<T> exceptionally(Function<Throwable, T> next); CompletableFuture<T> toCompletableFuture();
}
class CompletableFuture<T> implements Future<T>, CompletionStage<T> { T join(); static <U> CompletableFuture<U> completedFuture(U value); static <U> CompletableFuture<U> supplyAsync(Supplier<U> task); }
interface BlockingQueue<E> extends Queue<E> { E take(); } class LinkedBlockingQueue<E> implements BlockingQueue<E> {} class ArrayBlockingQueue<E> implements BlockingQueue<E> {}
interface ConcurrentMap<K, V> extends Map<K, V> {} class ConcurrentHashMap<K, V> extends AbstractMap<K, V> implements ConcurrentMap<K, V> {}
class ConcurrentLinkedQueue<E> implements Queue<E> {} class CopyOnWriteArrayList<E> implements List<E> {} class CopyOnWriteArraySet<E> extends AbstractSet<E> {}
class ExecutionException extends Exception {} class TimeoutException extends Exception {} final class TimeUnit extends Enum<TimeUnit> { long toMillis(); long toNanos(); }

package java.util.concurrent.atomic;
class AtomicReference<V> { AtomicReference(V value); V get(); void set(V value); V getAndSet(V value); V updateAndGet(UnaryOperator<V> change); }
class AtomicInteger extends Number { int get(); int incrementAndGet(); int getAndIncrement(); } class AtomicLong extends Number { long get(); long incrementAndGet(); }
class AtomicBoolean { boolean get(); }
