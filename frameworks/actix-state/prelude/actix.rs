// Wrappers that hand a handler the project's own values.

mod actix_web {
    mod web {
        struct Data<T>(T);
        impl<T> std::Deref for Data<T> { type Target = T; }
        impl<T> Data<T> { fn new(state: T) -> Self; fn get_ref(&self) -> T; fn into_inner(self) -> T; }
        struct ReqData<T>(T);
        impl<T> std::Deref for ReqData<T> { type Target = T; }
        impl<T> ReqData<T> { fn into_inner(self) -> T; }
        struct Json<T>(T);
        impl<T> std::Deref for Json<T> { type Target = T; }
        impl<T> Json<T> { fn into_inner(self) -> T; }
        struct Query<T>(T);
        impl<T> std::Deref for Query<T> { type Target = T; }
        impl<T> Query<T> { fn into_inner(self) -> T; }
        struct Form<T>(T);
        impl<T> std::Deref for Form<T> { type Target = T; }
        impl<T> Form<T> { fn into_inner(self) -> T; }
        struct Path<T>(T);
        impl<T> std::Deref for Path<T> { type Target = T; }
        impl<T> Path<T> { fn into_inner(self) -> T; }
    }
}
