// SwiftUI's common views, so that an extension of `View` is found along a chain of modifiers.
protocol View {
  // Every modifier gives a view.
  func unlisted() -> View
}
protocol Shape: View {}
protocol ViewModifier { typealias Content = View }
struct ForEach<Item>: View {
  init(_ data: Sequence<Item>, id: (Item) -> Any = x, content: (Item) -> View) {}
}
struct List<Item>: View {
  init(_ data: Sequence<Item>, id: (Item) -> Any = x, selection: Any = x, rowContent: (Item) -> View) {}
}
struct Binding<Value> { var wrappedValue: Value }
struct AnyView: View {}
struct AsyncImage: View {}
struct Button: View {}
struct Color: View {}
struct DatePicker: View {}
struct Divider: View {}
struct EmptyView: View {}
struct Form: View {}
struct GeometryReader: View {}
struct Grid: View {}
struct Group: View {}
struct HStack: View {}
struct Image: View {}
struct Label: View {}
struct LazyHStack: View {}
struct LazyVGrid: View {}
struct LazyVStack: View {}
struct Link: View {}
struct Menu: View {}
struct NavigationLink: View {}
struct NavigationSplitView: View {}
struct NavigationStack: View {}
struct NavigationView: View {}
struct Picker: View {}
struct ProgressView: View {}
struct ScrollView: View {}
struct Section: View {}
struct SecureField: View {}
struct Slider: View {}
struct Spacer: View {}
struct TabView: View {}
struct Text: View {}
struct TextEditor: View {}
struct TextField: View {}
struct Toggle: View {}
struct VStack: View {}
struct ZStack: View {}
struct Capsule: Shape {}
struct Circle: Shape {}
struct Rectangle: Shape {}
struct RoundedRectangle: Shape {}
