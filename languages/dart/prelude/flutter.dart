// The parts of Flutter that hand an application's own types back to it.
class Widget {}
class StatelessWidget extends Widget {}
class StatefulWidget extends Widget {}
class InheritedWidget extends Widget {}
class State<T> { T get widget; BuildContext get context; }
class BuildContext {
  T dependOnInheritedWidgetOfExactType<T>(); T getInheritedWidgetOfExactType<T>();
  T findAncestorWidgetOfExactType<T>(); T findAncestorStateOfType<T>();
}
class GlobalKey<T> { T get currentState; BuildContext get currentContext; }
class ValueListenable<T> { T get value; }
class ValueNotifier<T> extends ValueListenable<T> { ValueNotifier(T value); }
class AsyncSnapshot<T> { T get data; T get requireData; }
class Builder extends Widget { Builder({Widget Function(BuildContext) builder}); }
class LayoutBuilder extends Widget { LayoutBuilder({Widget Function(BuildContext, dynamic) builder}); }
class ListView extends Widget {
  ListView.builder({Widget Function(BuildContext, int) itemBuilder});
  ListView.separated({Widget Function(BuildContext, int) itemBuilder, Widget Function(BuildContext, int) separatorBuilder});
}
class MaterialPageRoute<T> { MaterialPageRoute({Widget Function(BuildContext) builder}); }
class FutureBuilder<T> extends Widget {
  FutureBuilder({Future<T> future, Widget Function(BuildContext, AsyncSnapshot<T>) builder});
}
class StreamBuilder<T> extends Widget {
  StreamBuilder({Stream<T> stream, Widget Function(BuildContext, AsyncSnapshot<T>) builder});
}
class ValueListenableBuilder<T> extends Widget {
  ValueListenableBuilder({ValueListenable<T> valueListenable, Widget Function(BuildContext, T, Widget) builder});
}
Future<T> showDialog<T>({Widget Function(BuildContext) builder}) {}
typedef ValueChanged<T> = void Function(T);
typedef WidgetBuilder = Widget Function(BuildContext);
class WidgetTester { T widget<T>(finder); T state<T>(finder); BuildContext element(finder); }
void testWidgets(description, void Function(WidgetTester) body) {}
