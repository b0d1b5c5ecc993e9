// Wrappers that hand a handler the project's own values.

mod axum {
    struct State<T>(T);
    impl<T> std::Deref for State<T> { type Target = T; }
    struct Extension<T>(T);
    impl<T> std::Deref for Extension<T> { type Target = T; }
    struct Json<T>(T);
    impl<T> std::Deref for Json<T> { type Target = T; }
    struct Query<T>(T);
    impl<T> std::Deref for Query<T> { type Target = T; }
    struct Form<T>(T);
    impl<T> std::Deref for Form<T> { type Target = T; }
    struct Path<T>(T);
    impl<T> std::Deref for Path<T> { type Target = T; }
}
