import { checkLinks, outlineOf } from 'spangraph/testing';
import { expect, test } from 'vitest';

test("a component's markup, code and code-behind are one class, in the namespace of its folder", () =>
  checkLinks(`
// file: Shop.csproj
<Project />
// file: Data/Stock.cs
namespace Shop.Data;
public class Item { public string Name { get; set; } public void Sell() {} }
public class Stock { public List<Item> All() => null; }
public class Header {}
// file: _Imports.razor
@using Shop.Data
@using Shop.Parts
// file: Parts/Dialog.razor
<p>@Title</p>
// ^ references Parts/Dialog.razor::Dialog.Title
@code {
  [Parameter] public string Title { get; set; }
  [Parameter] public EventCallback OnSave { get; set; }
  public void Open() {}
}
// file: Pages/Shelf.razor
@page "/shelf"
@inject Stock Source
@foreach (var item in Source.All())
// ^ calls Data/Stock.cs::Stock.All
{
  <b title="it's @item.Name">Don't mail help@Save {</b>
  // ^ references Data/Stock.cs::Item.Name
  // ^ not references Pages/Shelf.razor.cs::Shelf.Save
  if (1 < 2) { <button @onclick="() => item.Sell()" /> }
  // ^ calls Data/Stock.cs::Item.Sell
}
<Dialog Title="Save" @ref="dialog">
// ^ calls Parts/Dialog.razor::Dialog
// ^ references Parts/Dialog.razor::Dialog.Title
// ^ not references Pages/Shelf.razor.cs::Shelf.Save
  <Header>@* @Save() *@</Header>
  // ^ not calls Data/Stock.cs::Header
  // ^ not calls Pages/Shelf.razor.cs::Shelf.Save
</Dialog>
<Dialog OnSave="Save" />
// ^ references Pages/Shelf.razor.cs::Shelf.Save
<Virtualize Items="Source.All()" Context="row">@row.Name</Virtualize>
// ^ references Data/Stock.cs::Item.Name
// file: Pages/Shelf.razor.cs
using Shop.Parts;
namespace Shop.Pages;
public partial class Shelf {
  private Dialog dialog;
  private void Save() { dialog.Open(); Source.All(); }
  // ^ calls Parts/Dialog.razor::Dialog.Open
  // ^ calls Data/Stock.cs::Stock.All
}
`));

test('a view reads its model, and is rendered by its action or its page model', () =>
  checkLinks(`
// file: Web.csproj
<Project><RootNamespace>Site</RootNamespace></Project>
// file: Controllers/OrderController.cs
namespace Site;
public class Order { public int Number { get; set; } public string Note { get; set; } }
public class OrderController : Controller {
  public IActionResult Detail() => View(new Order());
  // ^ renders Views/Order/Detail.cshtml
}
// file: Views/Order/Detail.cshtml
@model Order
<input asp-for="Note"> @Html.DisplayFor(order => order.Number)
// ^ references Controllers/OrderController.cs::Order.Note
// ^ references Controllers/OrderController.cs::Order.Number
<partial name="_Foot" />
// ^ renders Views/Shared/_Foot.cshtml
// file: Views/Shared/_Foot.cshtml
<hr>
// file: Pages/Cart/Index.cshtml.cs
namespace Site.Pages.Cart;
public class IndexModel : PageModel {
  public int Total() => 1;
  public void OnGet() {}
  // ^ renders Pages/Cart/Index.cshtml
}
// file: Pages/Cart/Index.cshtml
@page
@model IndexModel
<script>if (a<b) show(@Model.Total());</script>
// ^ calls Pages/Cart/Index.cshtml.cs::IndexModel.Total
`));

test('a component spans its file, and its members their own lines', async () => {
  const text = '@inject Clock Time\n<p>@Time.Now</p>\n@code {\n  void Tick()\n  {\n  }\n}\n<hr>\n';
  expect(await outlineOf('Face.razor', text)).toMatchInlineSnapshot(`
    [
      "class Face 1-8",
      "property Face.Time 1-1",
      "method Face.Tick 4-6",
    ]
  `);
});
