// The model of a view, and the helpers whose lambdas are handed it.
using Microsoft.AspNetCore.Mvc.Rendering;

namespace Microsoft.AspNetCore.Mvc.Razor {
  class RazorPage<T> { T Model; IHtmlHelper<T> Html; }
}

namespace Microsoft.AspNetCore.Mvc.Rendering {
  interface IHtmlHelper<T> {
    object DisplayFor(Func<T, object> property, params object[] more);
    object DisplayNameFor(Func<T, object> property, params object[] more);
    object DisplayTextFor(Func<T, object> property, params object[] more);
    object EditorFor(Func<T, object> property, params object[] more);
    object LabelFor(Func<T, object> property, params object[] more);
    object TextBoxFor(Func<T, object> property, params object[] more);
    object TextAreaFor(Func<T, object> property, params object[] more);
    object HiddenFor(Func<T, object> property, params object[] more);
    object PasswordFor(Func<T, object> property, params object[] more);
    object CheckBoxFor(Func<T, object> property, params object[] more);
    object RadioButtonFor(Func<T, object> property, params object[] more);
    object DropDownListFor(Func<T, object> property, params object[] more);
    object ListBoxFor(Func<T, object> property, params object[] more);
    object ValidationMessageFor(Func<T, object> property, params object[] more);
    object IdFor(Func<T, object> property, params object[] more);
    object NameFor(Func<T, object> property, params object[] more);
    object ValueFor(Func<T, object> property, params object[] more);
  }
}
