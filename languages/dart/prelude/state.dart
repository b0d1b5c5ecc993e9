// The packages that Flutter applications keep their state in: provider, bloc, riverpod and get_it.
extension on BuildContext { T read<T>(); T watch<T>(); R select<T, R>(R Function(T) selector); }
class Provider<T> extends ProviderListenable<T> { Provider(T Function(Ref) create); static R of<R>(context, {listen}); }
class Consumer<T> extends Widget { Consumer({Widget Function(BuildContext, T, Widget) builder}); }

class Cubit<S> { S get state; Stream<S> get stream; }
class Bloc<E, S> extends Cubit<S> { void on<T>(void Function(T, dynamic) handler, {transformer}); }
class BlocProvider<T> extends Widget { BlocProvider({T Function(BuildContext) create}); static R of<R>(context); }
class RepositoryProvider<T> extends BlocProvider<T> {}
class BlocBuilder<B, S> extends Widget { BlocBuilder({Widget Function(BuildContext, S) builder, bool Function(S, S) buildWhen}); }
class BlocListener<B, S> extends Widget { BlocListener({void Function(BuildContext, S) listener, bool Function(S, S) listenWhen}); }
class BlocConsumer<B, S> extends Widget {
  BlocConsumer({Widget Function(BuildContext, S) builder, void Function(BuildContext, S) listener});
}

class ProviderListenable<T> {}
class NotifierProvider<N, T> extends ProviderListenable<T> { NotifierProvider(N Function() create); ProviderListenable<N> get notifier; }
class StateNotifierProvider<N, T> extends NotifierProvider<N, T> { StateNotifierProvider(N Function(Ref) create); }
class Ref { T read<T>(ProviderListenable<T> provider); T watch<T>(ProviderListenable<T> provider); }
class WidgetRef extends Ref {}
class Notifier<T> { T get state; Ref get ref; }
class ConsumerState<T> extends State<T> { WidgetRef get ref; }

class GetIt { static GetIt get instance; static GetIt get I; T call<T>(); T get<T>(); }
