// Wrappers that hand a handler the project's own values.

mod tauri {
    struct State<T> {}
    impl<T> std::Deref for State<T> { type Target = T; }
    impl<T> State<T> { fn inner(&self) -> T; }
    struct App {}
    impl App { fn state<T>(&self) -> State<T>; fn try_state<T>(&self) -> Option<State<T>>; }
    struct AppHandle {}
    impl AppHandle { fn state<T>(&self) -> State<T>; fn try_state<T>(&self) -> Option<State<T>>; }
    struct Window {}
    impl Window { fn state<T>(&self) -> State<T>; fn try_state<T>(&self) -> Option<State<T>>; }
    struct WebviewWindow {}
    impl WebviewWindow { fn state<T>(&self) -> State<T>; fn try_state<T>(&self) -> Option<State<T>>; }
}
