// What the standard library does to types. A protocol's associated types are written as generic parameters.
protocol Any {}
protocol AnyObject {}
protocol Error {}
class RawRepresentable<RawValue> { var rawValue: RawValue }
protocol CaseIterable { static var allCases: [Self] }
func type<T>(of value: T) -> T.Type {}
func min<T>(_ a: T, _ others: T...) -> T {}
func max<T>(_ a: T, _ others: T...) -> T {}
func zip<A, B>(_ a: Sequence<A>, _ b: Sequence<B>) -> [(A, B)] {}
func XCTUnwrap<T>(_ value: T, _ message: String = "") -> T {}
func _require<T>(_ value: T, _ message: String = "") -> T {}

struct Bool {}
struct Int {}
struct Double {}
struct Character {}
struct Substring: Collection<Character> {}
protocol StringProtocol: Collection<Character> {}
struct String: StringProtocol {
  func lowercased() -> String {}
  func uppercased() -> String {}
  func trimmingCharacters(in set: Any) -> String {}
  func replacingOccurrences(of target: Any, with replacement: Any) -> String {}
  func components(separatedBy separator: Any) -> [String] {}
}

enum Optional<Wrapped> {
  func map<R>(_ change: (Wrapped) -> R) -> R? {}
  func flatMap<R>(_ change: (Wrapped) -> R) -> R {}
}
enum Result<Success, Failure> {
  case success(Success)
  case failure(Failure)
  init(catching body: () -> Success) {}
  func get() -> Success {}
  func map<R>(_ change: (Success) -> R) -> Result<R, Failure> {}
  func flatMap<R>(_ change: (Success) -> Result<R, Failure>) -> Result<R, Failure> {}
  func mapError<E>(_ change: (Failure) -> E) -> Result<Success, E> {}
}

class Sequence<Element> {
  var lazy: Self
  var first: Element?
  func first(where test: (Element) -> Bool) -> Element? {}
  func last(where test: (Element) -> Bool) -> Element? {}
  func contains(where test: (Element) -> Bool) -> Bool {}
  func contains(_ element: Element) -> Bool {}
  func allSatisfy(_ test: (Element) -> Bool) -> Bool {}
  func forEach(_ action: (Element) -> Void) {}
  func map<R>(_ change: (Element) -> R) -> [R] {}
  func compactMap<R>(_ change: (Element) -> R) -> [R] {}
  func flatMap<R>(_ change: (Element) -> Sequence<R>) -> [R] {}
  func filter(_ test: (Element) -> Bool) -> Self {}
  func reduce<R>(_ initial: R, _ combine: (R, Element) -> R) -> R {}
  func reduce<R>(into initial: R, _ update: (R, Element) -> Void) -> R {}
  func sorted(by order: (Element, Element) -> Bool = x) -> [Element] {}
  func min(by order: (Element, Element) -> Bool = x) -> Element? {}
  func max(by order: (Element, Element) -> Bool = x) -> Element? {}
  func enumerated() -> [(offset: Int, element: Element)] {}
  func reversed() -> [Element] {}
  func shuffled() -> [Element] {}
  func dropFirst(_ count: Int = 1) -> [Element] {}
  func dropLast(_ count: Int = 1) -> [Element] {}
  func prefix(_ count: Int) -> [Element] {}
  func prefix(while test: (Element) -> Bool) -> [Element] {}
  func suffix(_ count: Int) -> [Element] {}
  func joined(separator: String) -> String {}
}
class Collection<Element>: Sequence<Element> {
  var count: Int
  var isEmpty: Bool
  var last: Element?
  subscript(position: Int) -> Element { x }
  subscript(bounds: Range<Any>) -> Self { x }
  func firstIndex(where test: (Element) -> Bool) -> Int? {}
  func randomElement() -> Element? {}
}
class BidirectionalCollection<Element>: Collection<Element> {}
class RandomAccessCollection<Element>: BidirectionalCollection<Element> {}
class MutableCollection<Element>: Collection<Element> {
  func sort(by order: (Element, Element) -> Bool = x) {}
}
class RangeReplaceableCollection<Element>: Collection<Element> {
  func append(_ element: Element) {}
  func insert(_ element: Element, at position: Int) {}
  func remove(at position: Int) -> Element {}
  func removeFirst() -> Element {}
  func removeLast() -> Element {}
  func popLast() -> Element? {}
  func removeAll(where test: (Element) -> Bool) {}
}
struct Array<Element>: RandomAccessCollection<Element>, RangeReplaceableCollection<Element>, MutableCollection<Element> {
  init(_ elements: Sequence<Element>) {}
  init(repeating element: Element, count: Int) {}
}
struct ArraySlice<Element>: RandomAccessCollection<Element>, RangeReplaceableCollection<Element> {}
struct Range<Bound>: RandomAccessCollection<Bound> {}
struct Set<Element>: Collection<Element> {
  init(_ elements: Sequence<Element>) {}
  func insert(_ element: Element) {}
}
struct Dictionary<Key, Value>: Sequence<(key: Key, value: Value)> {
  var count: Int
  var keys: [Key]
  var values: [Value]
  subscript(key: Key) -> Value? { x }
  subscript(key: Key, default fallback: Value) -> Value { x }
  func removeValue(forKey key: Key) -> Value? {}
  func mapValues<R>(_ change: (Value) -> R) -> [Key: R] {}
}

struct Task<Success, Failure> {
  init(priority: Any = x, operation: () -> Success) {}
  var value: Success
}
struct AsyncStream<Element>: Sequence<Element> {}
struct AsyncThrowingStream<Element, Failure>: Sequence<Element> {}
