import { checkLinks, graphOf } from 'spangraph/testing';
import { expect, test } from 'vitest';

const SHARED = `
// file: shop.ts
import { HttpClient } from '@angular/common/http';
import { Injectable, InjectionToken, inject } from '@angular/core';
export class Item { id = ''; ship() {} parts(): Part[] { return []; } }
export class Part { weigh() {} }
export const CURRENT = new InjectionToken<Item>('current');
@Injectable()
export class Shop {
  private http = inject(HttpClient);
  list() { return this.http.get<Item[]>('/items'); }
  one() { return this.http.get<Item>('/item', { observe: 'response' }); }
}
`;

test('injection, signals and operators keep the types of our own values', () =>
  checkLinks(`${SHARED}
// file: use.ts
import { computed, inject, input, signal, viewChild } from '@angular/core';
import { takeUntilDestroyed, toSignal } from '@angular/core/rxjs-interop';
import { TestBed } from '@angular/core/testing';
import { Router } from '@angular/router';
import { firstValueFrom, forkJoin, map, pairwise, switchMap, take } from 'rxjs';
import { tap } from 'rxjs/operators';
import { CURRENT, Item, Part, Shop } from './shop';
export class Use {
  shop = inject(Shop);
  item = input.required<Item>();
  async run() {
    inject(CURRENT).ship();
    // ^ calls shop.ts::Item.ship
    // ^ external @angular/core.inject
    inject(Router).navigate([]);
    // ^ not possible
    computed(() => this.item().parts())()[0].weigh();
    // ^ calls shop.ts::Part.weigh
    signal(new Item()).update((item) => item.ship());
    // ^ calls shop.ts::Item.ship
    viewChild(Part)().weigh();
    // ^ calls shop.ts::Part.weigh
    TestBed.createComponent(Part).componentInstance.weigh();
    // ^ calls shop.ts::Part.weigh
    this.shop.list().pipe(
      take(1),
      tap((items) => items[0].ship()),
      // ^ calls shop.ts::Item.ship
      switchMap(() => this.shop.one()),
      map((response) => response.body.parts()),
      // ^ calls shop.ts::Item.parts
      takeUntilDestroyed(),
    ).subscribe({ next: (parts) => parts[0].weigh() });
    // ^ calls shop.ts::Part.weigh
    // ^ external rxjs.Observable.subscribe
    this.shop.list().pipe(pairwise()).subscribe((pair) => pair[0].ship());
    // ^ not calls shop.ts::Item.ship
    forkJoin([this.shop.one(), this.shop.list()]).subscribe(([, items]) => items[0].ship());
    // ^ calls shop.ts::Item.ship
    forkJoin({ items: this.shop.list() }).subscribe(({ items }) => items[0].ship());
    // ^ calls shop.ts::Item.ship
    (await firstValueFrom(this.shop.list()))[0].ship();
    // ^ calls shop.ts::Item.ship
    toSignal(this.shop.list())()[0].ship();
    // ^ calls shop.ts::Item.ship
  }
}
`));

test('a template is code of its component, and uses the inputs and outputs of others', () =>
  checkLinks(`${SHARED}
// file: card.ts
import { Component, Directive, EventEmitter, Input, model, Output, Pipe } from '@angular/core';
import { Item, Part } from './shop';
@Directive() class Base { @Input('heading') title = ''; }
@Component({
  selector: 'app-card',
  host: { '(click)': 'flip()' },
  // ^ calls card.ts::Card.flip
  template: \`<b (click)="picked.emit()">{{ title }}</b>\`,
  // ^ references card.ts::Base.title
})
export class Card extends Base {
  open = model(false);
  @Output() picked = new EventEmitter<Item>();
  flip() {}
}
@Directive({ selector: '[appIf]' })
export class If { @Input() appIf = false; @Input() appIfRole = ''; }
@Pipe({ name: 'heaviest' })
export class Heaviest { transform(parts: Part[], limit: number): Part { return parts[0]; } }
// file: card.spec.ts
import { Component } from '@angular/core';
@Component({ selector: 'app-card', template: '' })
class Stub {}
// file: page.ts
import { Component, inject } from '@angular/core';
import { Shop } from './shop';
@Component({ selector: 'app-page', templateUrl: 'page.html' })
// ^ references page.html
export class Page {
  items$ = inject(Shop).list();
  limit = 1;
  item = 0;
  save() {}
}
// file: page.html
<a (click)="card.flip(); save()" title="save {{ limit < 2 }}">save</a>
// ^ calls card.ts::Card.flip
// ^ calls page.ts::Page.save
// ^ references page.ts::Page.limit
<app-card #card heading="a" [(open)]="limit" (picked)="$event.ship()" *appIf="limit; role: 'a'" />
// ^ references card.ts::Card
// ^ not references card.spec.ts::Stub
// ^ references card.ts::Base.title
// ^ references card.ts::Card.open
// ^ references card.ts::Card.picked
// ^ references card.ts::If.appIfRole
// ^ calls shop.ts::Item.ship
<app-card [ngClass]="{ a: limit || 1 }" (click)="save()"></app-card>
// ^ not broken
<app-card [oldName]="limit"></app-card>
// ^ broken
<p *ngFor="let item of items$ | async; index as i">{{ (item.parts() | heaviest: limit + i).weigh() }}</p>
// ^ calls card.ts::Heaviest.transform
// ^ calls shop.ts::Part.weigh
// ^ not references page.ts::Page.item
// ^ not broken
@if (items$ | async; as items) {
  @for (item of items; track item.id; let n = $index) {
  // ^ references shop.ts::Item.id
    @let part = item.parts()[n];
    {limit, plural, =1 {one} other {{{ part.weigh() }} more}}
    // ^ calls shop.ts::Part.weigh
    <input (keyup.enter)="item.ship()">
    // ^ calls shop.ts::Item.ship
  } @empty { none }
} @else if (limit>1) { {{ item | date: 'a|b' }} }
// ^ references page.ts::Page.item
// ^ references page.ts::Page.limit
<!-- {{ save() }} -->
// ^ not calls page.ts::Page.save
<button (click)="gone()"></button>
// ^ broken
`));

test("other HTML stays a document, or a server's template", async () => {
  const graph = await graphOf({
    'docs/guide.html': '<!doctype html><h1>Guide</h1><pre>&lt;a (click)="go()"></pre>',
    'templates/row.html': '<h2>Row</h2><td>{{ row.total }}</td>',
    'src/app/row.html': '<td>{{ row.total }}</td>',
  });
  expect(
    graph
      .allFiles()
      .map(({ path, language }) => `${path} ${language}`)
      .sort(),
  ).toEqual(['docs/guide.html html', 'src/app/row.html angular-template', 'templates/row.html django-template']);
});
