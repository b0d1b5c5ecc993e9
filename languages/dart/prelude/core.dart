// What Dart's own libraries do to types. Only the members that pass types on are listed.
class Object {
  int get hashCode;
  Type get runtimeType;
  String toString();
  dynamic noSuchMethod(invocation);
  bool operator ==(Object other);
  static int hash(a, b);
  static int hashAll(objects);
  static int hashAllUnordered(objects);
}
void print(object) {}
bool identical(a, b) {}
int identityHashCode(object) {}
const override = 0;
const deprecated = 0;
class pragma {}
class Type {}
class StackTrace {}
class Enum { int get index; String get name; }
final class bool {}
class num {
  num operator +(other); num operator -(other); num operator *(other); double operator /(other);
  int operator ~/(other); int toInt(); int round(); int floor(); int ceil(); double toDouble();
}
final class int extends num {
  int operator +(other); int operator -(other); int operator *(other); int operator %(other);
  int operator &(other); int operator |(other); int operator <<(other); int operator >>(other);
  static int parse(source); static int tryParse(source);
}
final class double extends num {
  double operator +(other); double operator -(other); double operator *(other);
  static double parse(source); static double tryParse(source);
}
final class String {
  int get length; List<int> get codeUnits;
  String operator +(other); String operator *(times); String operator [](index);
  String trim(); String trimLeft(); String trimRight(); String toLowerCase(); String toUpperCase();
  String substring(start, [end]); String replaceAll(from, to); String replaceFirst(from, to, [start]);
  String padLeft(width, [padding]); String padRight(width, [padding]); List<String> split(pattern);
}
final class DateTime {
  DateTime(); DateTime.now(); DateTime.utc(); static DateTime parse(text);
  DateTime add(duration); DateTime subtract(duration); DateTime toUtc(); DateTime toLocal(); Duration difference(other);
}
final class Duration {}

class Iterator<E> { E get current; }
class Iterable<E> {
  Iterable.generate(int count, [E Function(int) generator]);
  Iterator<E> get iterator;
  int get length;
  E get first; E get last; E get single; E get firstOrNull; E get lastOrNull; E get singleOrNull;
  Iterable<E> get nonNulls; Iterable<(int, E)> get indexed;
  E elementAt(int index); E elementAtOrNull(int index);
  E firstWhere(bool Function(E) test, {E Function() orElse}); E firstWhereOrNull(bool Function(E) test);
  E lastWhere(bool Function(E) test, {E Function() orElse}); E singleWhere(bool Function(E) test, {E Function() orElse});
  E reduce(E Function(E, E) combine); T fold<T>(T initial, T Function(T, E) combine);
  bool any(bool Function(E) test); bool every(bool Function(E) test); void forEach(void Function(E) action);
  Iterable<T> map<T>(T Function(E) change); Iterable<T> mapIndexed<T>(T Function(int, E) change);
  Iterable<T> expand<T>(Iterable<T> Function(E) change);
  Iterable<E> where(bool Function(E) test); Iterable<T> whereType<T>(); Iterable<T> cast<T>();
  Iterable<E> takeWhile(bool Function(E) test); Iterable<E> skipWhile(bool Function(E) test);
  Iterable<E> take(int count); Iterable<E> skip(int count); Iterable<E> followedBy(other);
  List<E> toList({growable}); Set<E> toSet(); String join([separator]);
}
class List<E> extends Iterable<E> {
  List.from(elements); List.of(Iterable<E> elements); List.unmodifiable(elements); List.empty();
  List.filled(int length, E fill); List.generate(int length, E Function(int) generator);
  E operator [](int index); List<E> operator +(other);
  Iterable<E> get reversed; Map<int, E> asMap(); List<E> sublist(start, [end]); List<T> cast<T>();
  void add(E value); E removeAt(int index); E removeLast(); void sort([int Function(E, E) compare]);
  int indexWhere(bool Function(E) test); void removeWhere(bool Function(E) test); void retainWhere(bool Function(E) test);
}
class UnmodifiableListView<E> extends List<E> { UnmodifiableListView(Iterable<E> source); }
class Set<E> extends Iterable<E> {
  Set(); Set.from(elements); Set.of(Iterable<E> elements);
  Set<E> union(other); Set<E> difference(other); Set<E> intersection(other); void removeWhere(bool Function(E) test);
}
class Queue<E> extends Iterable<E> { Queue(); Queue.of(Iterable<E> elements); E removeFirst(); E removeLast(); }
class ListQueue<E> extends Queue<E> {}
class MapEntry<K, V> { MapEntry(K key, V value); K get key; V get value; }
class Map<K, V> {
  Map(); Map.from(other); Map.of(Map<K, V> other); Map.fromEntries(Iterable<MapEntry<K, V>> entries);
  Map.fromIterables(Iterable<K> keys, Iterable<V> values);
  V operator [](key); V remove(key); V putIfAbsent(K key, V Function() ifAbsent);
  V update(K key, V Function(V) change, {V Function() ifAbsent});
  Iterable<K> get keys; Iterable<V> get values; Iterable<MapEntry<K, V>> get entries;
  void forEach(void Function(K, V) action); void removeWhere(bool Function(K, V) test);
  Map<A, B> map<A, B>(MapEntry<A, B> Function(K, V) change); Map<A, B> cast<A, B>();
}
class HashMap<K, V> extends Map<K, V> {}
class LinkedHashMap<K, V> extends Map<K, V> {}
class Expando<T> { T operator [](object); }
class WeakReference<T> { WeakReference(T target); T get target; }

class FutureOr<T> {}
class Future<T> {
  Future(FutureOr<T> Function() computation);
  Future.value([FutureOr<T> value]); Future.sync(FutureOr<T> Function() computation);
  Future.microtask(FutureOr<T> Function() computation); Future.delayed(duration, [FutureOr<T> Function() computation]);
  static Future<List<R>> wait<R>(Iterable<Future<R>> futures); static Future<R> any<R>(Iterable<Future<R>> futures);
  Future<R> then<R>(FutureOr<R> Function(T) onValue, {onError});
  Future<T> catchError(onError, {test}); Future<T> whenComplete(action); Future<T> timeout(limit, {onTimeout});
  Stream<T> asStream();
}
class Completer<T> { Completer(); Completer.sync(); Future<T> get future; void complete([T value]); }
class StreamSubscription<T> { void onData(void Function(T) handle); }
class Stream<T> {
  Stream.value(T value); Stream.empty(); Stream.fromIterable(Iterable<T> elements); Stream.fromFuture(Future<T> future);
  Future<T> get first; Future<T> get last; Future<T> get single; Future<List<T>> toList();
  Future<T> firstWhere(bool Function(T) test, {orElse}); Future<void> forEach(void Function(T) action);
  StreamSubscription<T> listen(void Function(T) onData, {onError, onDone, cancelOnError});
  Stream<R> map<R>(R Function(T) change); Stream<R> asyncMap<R>(FutureOr<R> Function(T) change);
  Stream<R> expand<R>(Iterable<R> Function(T) change); Stream<R> asyncExpand<R>(Stream<R> Function(T) change);
  Stream<R> transform<R>(StreamTransformer<T, R> transformer); Stream<R> cast<R>();
  Stream<T> where(bool Function(T) test); Stream<T> distinct([equals]); Stream<T> take(count); Stream<T> skip(count);
  Stream<T> asBroadcastStream(); Stream<T> handleError(onError, {test}); Stream<T> timeout(limit, {onTimeout});
}
class StreamView<T> extends Stream<T> {}
class StreamTransformer<S, T> {}
class StreamTransformerBase<S, T> extends StreamTransformer<S, T> {}
class StreamController<T> { StreamController(); StreamController.broadcast(); Stream<T> get stream; void add(T event); }
class StreamIterator<T> { StreamIterator(Stream<T> stream); T get current; }
