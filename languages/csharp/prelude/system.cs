// What .NET's library does to types: its hierarchy, and the members whose results matter. Parameters are left out
// where nothing is inferred from them. `Array_<T>` stands for `T[]`, `Matrix_<T>` for `T[,]`, `Collection_<T>` for
// `[a, b]`, and `Struct_` for the constraint `struct`.
using System.Collections;

namespace System {
  [Complete] class Object {
    bool Equals(object other); static bool Equals(object a, object b); static bool ReferenceEquals(object a, object b);
    int GetHashCode(); string ToString(); Type GetType(); object MemberwiseClone();
  }
  class Array_<T> : Array, IList<T>, IReadOnlyList<T> { T this[int at] { get; } }
  class Matrix_<T> : Array { T this[int row, params int[] rest] { get; } } class Collection_<T> : Array_<T> {} [Complete] struct Struct_ {}
  // As a subtype of what it holds, it passes on that type's members.
  [Complete] struct Nullable<T> : T { T Value; bool HasValue; T GetValueOrDefault(T fallback = default); }
  struct Span<T> { int Length; T this[int at] { get; } Span<T> Slice(); T[] ToArray(); }
  struct ReadOnlySpan<T> { int Length; T this[int at] { get; } ReadOnlySpan<T> Slice(); T[] ToArray(); }
  static class MemoryExtensions {
    static Span<T> AsSpan<T>(this T[] items, params int[] range); static ReadOnlySpan<char> AsSpan(this string text, params int[] range);
  }
  class Array : IEnumerable { int Length; static T[] Empty<T>(); }
  class String : IEnumerable<char>, IComparable {
    static string Empty; int Length; char this[int at] { get; } static string Format(); static string Join(); static string Concat();
    static bool IsNullOrEmpty(); static bool IsNullOrWhiteSpace(); string Substring(); string Trim(); string Replace(); string ToLower();
    string ToUpper(); string ToLowerInvariant(); string ToUpperInvariant(); string[] Split(); int IndexOf(); bool StartsWith(); bool EndsWith();
  }
  interface IComparable {} interface IFormattable {} interface ISpanFormattable : IFormattable {} interface IFormatProvider {}
  [Complete] interface IDisposable { void Dispose(); } [Complete] interface IAsyncDisposable { ValueTask DisposeAsync(); }
  [Complete] interface IEquatable<T> { bool Equals(T other); } [Complete] interface IComparable<T> { int CompareTo(T other); }
  struct Boolean : IComparable {} struct Char : IComparable {} struct Byte : ISpanFormattable {} struct SByte : ISpanFormattable {}
  struct Int16 : ISpanFormattable {} struct UInt16 : ISpanFormattable {} struct UInt32 : ISpanFormattable {} struct UInt64 : ISpanFormattable {}
  struct Int32 : ISpanFormattable, IComparable, IComparable<int> { static int MaxValue, MinValue; static int Parse(); }
  struct Int64 : ISpanFormattable, IComparable, IComparable<long> {} struct Single : ISpanFormattable {}
  struct Double : ISpanFormattable, IComparable, IComparable<double> {} struct Decimal : ISpanFormattable, IComparable, IComparable<decimal> {}
  struct DateTime : ISpanFormattable, IComparable, IComparable<DateTime> { static DateTime Now, UtcNow, Today; DateTime AddDays(); }
  struct DateTimeOffset : ISpanFormattable { static DateTimeOffset Now, UtcNow; }
  struct TimeSpan : ISpanFormattable { static TimeSpan Zero; static TimeSpan FromSeconds(); static TimeSpan FromMilliseconds(); static TimeSpan FromMinutes(); }
  struct Guid : ISpanFormattable { static Guid Empty; static Guid NewGuid(); }
  class Enum : ISpanFormattable, IComparable {} class Delegate {} class Attribute {} class EventArgs {}
  class Type { string Name, FullName; Type BaseType; }
  class Exception { string Message; Exception InnerException; }
  class ArgumentException : Exception {} class ArgumentNullException : ArgumentException {} class InvalidOperationException : Exception {}
  class NotSupportedException : Exception {} class NotImplementedException : Exception {}
  class Lazy<T> { Lazy(Func<T> make); T Value; }
  interface IServiceProvider { T GetService<T>(); T GetRequiredService<T>(); IEnumerable<T> GetServices<T>(); }
  class Activator { static T CreateInstance<T>(); }
  delegate void Action(); delegate void Action<A>(A a); delegate void Action<A, B>(A a, B b); delegate void Action<A, B, C>(A a, B b, C c);
  delegate void Action<A, B, C, D>(A a, B b, C c, D d);
  delegate R Func<R>(); delegate R Func<A, R>(A a); delegate R Func<A, B, R>(A a, B b); delegate R Func<A, B, C, R>(A a, B b, C c);
  delegate R Func<A, B, C, D, R>(A a, B b, C c, D d); delegate bool Predicate<T>(T value); delegate int Comparison<T>(T a, T b);
  delegate R Func<A, B, C, D, E, R>(A a, B b, C c, D d, E e); delegate void Action<A, B, C, D, E>(A a, B b, C c, D d, E e);
  delegate R Func<A, B, C, D, E, F, R>(A a, B b, C c, D d, E e, F f); delegate void Action<A, B, C, D, E, F>(A a, B b, C c, D d, E e, F f);
  delegate R Func<A, B, C, D, E, F, G, R>(A a, B b, C c, D d, E e, F f, G g); delegate void Action<A, B, C, D, E, F, G>(A a, B b, C c, D d, E e, F f, G g);
  delegate void EventHandler(object sender, EventArgs args); delegate void EventHandler<T>(object sender, T args);
}

namespace System.Text { class StringBuilder { StringBuilder Append(); StringBuilder AppendLine(); } }

namespace System.IO {
  class TextWriter : IDisposable {} class StringWriter : TextWriter { System.Text.StringBuilder GetStringBuilder(); } class StreamWriter : TextWriter {}
  class TextReader : IDisposable {} class StringReader : TextReader {} class StreamReader : TextReader {}
  class Stream : IDisposable {} class MemoryStream : Stream {} class FileStream : Stream {}
}

namespace System.Data {
  interface IDbConnection : IDisposable { IDbCommand CreateCommand(); IDbTransaction BeginTransaction(); string ConnectionString; }
  interface IDbCommand : IDisposable { IDataReader ExecuteReader(); } interface IDbTransaction : IDisposable {}
  interface IDataRecord {} interface IDataReader : IDataRecord, IDisposable {}
}

namespace System.Data.Common {
  class DbConnection : IDbConnection, IAsyncDisposable { DbCommand CreateCommand(); DbTransaction BeginTransaction(); }
  class DbCommand : IDbCommand { DbDataReader ExecuteReader(); } class DbTransaction : IDbTransaction {} class DbDataReader : IDataReader, IEnumerable {}
}

namespace System.Collections { interface IEnumerable {} }

namespace System.Collections.Generic {
  interface IEnumerable<T> : IEnumerable { IEnumerator<T> GetEnumerator(); } interface IEnumerator<T> : IDisposable { T Current { get; } }
  interface IReadOnlyCollection<T> : IEnumerable<T> { int Count { get; } } interface IReadOnlyList<T> : IReadOnlyCollection<T> { T this[int at] { get; } }
  interface ICollection<T> : IEnumerable<T> { int Count { get; } void Add(T item); bool Remove(T item); bool Contains(T item); }
  interface IList<T> : ICollection<T> { T this[int at] { get; } } interface ISet<T> : ICollection<T> {}
  class List<T> : IList<T>, IReadOnlyList<T> { void ForEach(Action<T> action); T Find(Predicate<T> test); int RemoveAll(Predicate<T> test); void Sort(Comparison<T> order); }
  class HashSet<T> : ISet<T>, IReadOnlyCollection<T> {} class Queue<T> : IReadOnlyCollection<T> { T Dequeue(); T Peek(); }
  class Stack<T> : IReadOnlyCollection<T> { T Pop(); T Peek(); }
  struct KeyValuePair<K, V> { K Key; V Value; }
  interface IReadOnlyDictionary<K, V> : IReadOnlyCollection<KeyValuePair<K, V>> { V this[K key] { get; } IEnumerable<K> Keys { get; } IEnumerable<V> Values { get; } bool TryGetValue(K key, out V value); }
  interface IDictionary<K, V> : ICollection<KeyValuePair<K, V>> { V this[K key] { get; } ICollection<K> Keys { get; } ICollection<V> Values { get; } bool TryGetValue(K key, out V value); void Add(K key, V value); }
  class Dictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> {}
}

namespace System.Collections.Concurrent {
  class ConcurrentDictionary<K, V> : IDictionary<K, V>, IReadOnlyDictionary<K, V> { V GetOrAdd(K key, Func<K, V> make); bool TryRemove(K key, out V value); }
}

namespace System.Threading { struct CancellationToken { static CancellationToken None; } class CancellationTokenSource : IDisposable { CancellationToken Token; } }

namespace System.Threading.Tasks {
  class Task {
    static Task CompletedTask; Task ConfigureAwait(); static Task Delay(); static Task<T> FromResult<T>(T value);
    static Task<T> Run<T>(Func<Task<T>> work); static Task<T> Run<T>(Func<T> work); static Task<T[]> WhenAll<T>(IEnumerable<Task<T>> tasks);
  }
  class Task<T> : Task { T Result; Task<T> ConfigureAwait(); }
  struct ValueTask { ValueTask ConfigureAwait(); } struct ValueTask<T> { T Result; ValueTask<T> ConfigureAwait(); Task<T> AsTask(); }
}

namespace System.Linq.Expressions { class Expression {} class LambdaExpression : Expression {} class Expression<F> : LambdaExpression { F Compile(); } }

namespace System.Linq {
  interface IQueryable<T> : IEnumerable<T> {} interface IGrouping<K, T> : IEnumerable<T> { K Key { get; } }
  static class Enumerable {
    static IEnumerable<T> Empty<T>(); static IEnumerable<int> Range(); static IEnumerable<T> Repeat<T>(T item, int count);
    static IEnumerable<T> Where<T>(this IEnumerable<T> items, Func<T, bool> test);
    static IEnumerable<R> Select<T, R>(this IEnumerable<T> items, Func<T, R> change);
    static IEnumerable<R> Select<T, R>(this IEnumerable<T> items, Func<T, int, R> change);
    static IEnumerable<R> SelectMany<T, R>(this IEnumerable<T> items, Func<T, IEnumerable<R>> change);
    static IEnumerable<T> OrderBy<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static IEnumerable<T> OrderByDescending<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static IEnumerable<T> ThenBy<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static IEnumerable<IGrouping<K, T>> GroupBy<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static IEnumerable<T> Skip<T>(this IEnumerable<T> items, int count); static IEnumerable<T> Take<T>(this IEnumerable<T> items, int count);
    static IEnumerable<T> Distinct<T>(this IEnumerable<T> items); static IEnumerable<T> Reverse<T>(this IEnumerable<T> items);
    static IEnumerable<T> Concat<T>(this IEnumerable<T> items, IEnumerable<T> more); static IEnumerable<T> Append<T>(this IEnumerable<T> items, T item);
    static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> items); static IQueryable<T> AsQueryable<T>(this IEnumerable<T> items);
    static IEnumerable<R> OfType<R>(this IEnumerable items); static IEnumerable<R> Cast<R>(this IEnumerable items);
    static T First<T>(this IEnumerable<T> items, Func<T, bool> test = null); static T FirstOrDefault<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T Last<T>(this IEnumerable<T> items, Func<T, bool> test = null); static T LastOrDefault<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T Single<T>(this IEnumerable<T> items, Func<T, bool> test = null); static T SingleOrDefault<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static T ElementAt<T>(this IEnumerable<T> items, int at); static int Count<T>(this IEnumerable<T> items, Func<T, bool> test = null);
    static bool Any<T>(this IEnumerable<T> items, Func<T, bool> test = null); static bool All<T>(this IEnumerable<T> items, Func<T, bool> test);
    static R Sum<T, R>(this IEnumerable<T> items, Func<T, R> value); static R Max<T, R>(this IEnumerable<T> items, Func<T, R> value);
    static R Min<T, R>(this IEnumerable<T> items, Func<T, R> value); static R Aggregate<T, R>(this IEnumerable<T> items, R start, Func<R, T, R> step);
    static List<T> ToList<T>(this IEnumerable<T> items); static T[] ToArray<T>(this IEnumerable<T> items); static HashSet<T> ToHashSet<T>(this IEnumerable<T> items);
    static Dictionary<K, T> ToDictionary<T, K>(this IEnumerable<T> items, Func<T, K> key);
    static Dictionary<K, V> ToDictionary<T, K, V>(this IEnumerable<T> items, Func<T, K> key, Func<T, V> value);
  }
}
