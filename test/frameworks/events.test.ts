import { type Files, graphOf, memoryProject, snapshotOf, type TestOptions, toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';

/** Each way from a sender to a handler, as `sender > key > handler`; without the key where there is none. */
async function flowsOf(files: Files, options?: TestOptions): Promise<string[]> {
  const graph = await graphOf(files, options);
  expect(graph.gaps()).toEqual([]);
  expect(graph.allFiles().flatMap(({ diagnostic }) => diagnostic || [])).toEqual([]);
  const flows = [...graph.allSymbols()].flatMap((symbol) => {
    const name = symbol.qualifiedName;
    const direct = graph
      .outgoing(symbol, ['queues', 'invokes'])
      .map(({ target }) => `${name} > ${target.qualifiedName}`);
    const senders = graph.incoming(symbol, ['sends', 'calls']).map(({ source }) => `${source.qualifiedName} > `);
    const through = graph
      .incoming(symbol, ['receives', 'stored_in'])
      .flatMap(({ source }) => (senders[0] ? senders : ['']).map((one) => `${one}${name} > ${source.qualifiedName}`));
    return [...direct, ...through];
  });
  return [...new Set(flows)].sort();
}

const EMITTERS = `
// file: bus.ts
import { EventEmitter } from 'node:events';
export const bus = new EventEmitter();
export const other = new EventEmitter();
const ORDER = 'order'; export const PAID = ORDER + '.paid';
export enum Tick { Minute }
export function announce(name: string) { bus.emit(name); }
// file: shop.ts
import { announce, bus, other, PAID, Tick } from './bus';
export function pay() { bus.emit(PAID); }
export function refund() { announce('order.refunded'); }
export function elsewhere() { other.emit(PAID); }
export function clock() { bus.emit(Tick.Minute); }
// file: mail.ts
import { bus, Tick } from './bus';
export function thank() {}
export function apologize() {}
bus.on('order.paid', () => thank()).on('order.refunded', apologize);
bus.once(Tick.Minute, thank);
`;

test('an event joins the sides of one emitter, through constants, enums and wrappers', async () => {
  expect(await flowsOf(EMITTERS)).toEqual([
    'clock > Minute > thank',
    'pay > order.paid > order.paid handler',
    'refund > order.refunded > apologize',
  ]);
});

test('tools follow a key', async () => {
  const { text } = await toolsOn(EMITTERS, { disable: ['history'] });
  expect(await text('callers', { symbol: 'order.refunded' })).toMatch(/sends, 1.*refund.*receives, 1.*apologize/s);
  expect(await text('callers', { symbol: 'apologize' })).toMatch(/may run it through order.refunded.*\n.*refund/);
  expect(await text('impact', { symbol: 'apologize' })).toContain('refund sends order.refunded, may run apologize');
  expect((await text('path', { from: 'refund', to: 'apologize' })).split('\n')).toEqual([
    '2 hops',
    'refund sends order.refunded  shop.ts:3',
    'order.refunded may run apologize  mail.ts:4',
  ]);
});

test('an update gives the keys of a rebuild', async () => {
  const project = await memoryProject({
    ...(await memoryProject(EMITTERS).then(({ files }) => Object.fromEntries(files))),
    'ops.h': 'struct ops { int (*drain)(int); };\nint flush(int fd);',
    'ops.c': '#include "ops.h"\nconst struct ops uart = { .drain = flush };',
    'flush.c': '#include "ops.h"\nint flush(int fd) { return fd; }',
  });
  const edit = (path: string, from: string, to: string) => () =>
    project.files.set(path, String(project.files.get(path)).replace(from, to));
  await project.sync();
  for (const change of [
    edit('bus.ts', "'.paid'", "'.refunded'"),
    edit('bus.ts', 'export const PAID', '\nexport const PAID'),
    edit('shop.ts', "announce('order.refunded')", "announce('order.paid')"),
    edit('mail.ts', 'function apologize', 'function regret'),
    edit('flush.c', 'int flush', '\nint flush'),
    () => project.files.delete('flush.c'),
    () => project.files.delete('mail.ts'),
  ]) {
    change();
    expect(snapshotOf((await project.sync()).graph)).toEqual(
      snapshotOf(await graphOf(Object.fromEntries(project.files))),
    );
  }
});

test('an emitter of the repository is known by its class, and an event object by its name', async () => {
  const flows = await flowsOf(`
// file: a.ts
class Hub { publish(event: object) {} subscribe(name: string, then: () => void) {} }
class Note { constructor(public name: string) {} }
class Door extends Hub { open() { this.publish(new Note('moved')); } }
class Lift extends Hub { rise() { this.publish({ type: 'moved' }); } }
function ring() {}
function watch(door: Door) { door.subscribe('moved', ring); }
function zoom() { window.dispatchEvent(new CustomEvent('map:zoom')); }
// file: b.ts
export function redraw() {}
window.addEventListener('map:zoom', redraw);
window.addEventListener('click', () => {});
`);
  expect(flows).toEqual(['Door.open > moved > ring', 'zoom > map:zoom > redraw']);
});

test('a queue is known by what made it, whatever its variable is called', async () => {
  const { json } = await toolsOn({
    'jobs.ts':
      "import { Queue, Worker } from 'bullmq';\nexport const mail = new Queue('mail');\nfunction post() {}\nnew Worker('mail', post);\n",
    'use.ts':
      "import { mail } from './jobs';\nfunction greet() { mail.add('hello', {}); }\nfunction style(box) { box.classList.add('mail', 'wide'); }\n",
  });
  const leads = async (from) => (await json('path', { from, to: 'post' })).found;
  expect([await leads('greet'), await leads('style')]).toEqual([true, false]);
});

test('Bull, BullMQ and NestJS', async () => {
  const flows = await flowsOf(`
// file: plain.ts
import Bull from 'bull';
import { Queue, Worker } from 'bullmq';
const make = (name: string) => new Bull(name);
const [videoQueue, idleQueue] = [make('video'), make('idle')];
const mailQueue = new Queue('mail');
function encode() {}
function post() {}
videoQueue.process(2, encode);
new Worker('mail', post);
function upload() { videoQueue.add({ id: 1 }, {}); mailQueue.add('welcome', {}); }
let cached: ReturnType<typeof make> | undefined;
const lateQueue = () => { if (!cached) { cached = make('late'); } return cached; };
function nap() {}
lateQueue().process(nap);
function yawn(data: object) { lateQueue().add({ ...data, name: 'no.job' }, {}); }
function rest() { idleQueue.add({}); }
// file: nest.ts
import { InjectQueue, Process, Processor } from '@nestjs/bull';
import { CommandBus, CommandHandler } from '@nestjs/cqrs';
import { EventEmitter2, OnEvent } from '@nestjs/event-emitter';
import { Cron } from '@nestjs/schedule';
import { Queue } from 'bull';
class Ship {}
class Desk {
  constructor(@InjectQueue('art') private readonly art: Queue, private events: EventEmitter2, private bus: CommandBus) {}
  put(job: { name: string }) { this.art.add(job.name, {}); }
  putAll(jobs: { name: string }[]) { this.art.addBulk(jobs); }
  one() { this.put({ name: 'crop' }); }
  many(ids: number[]) { this.putAll(ids.map((id) => ({ name: 'blur', id }))); }
  tell() { this.events.emit('art.done'); this.bus.execute(new Ship()); }
}
@Processor('art')
class Studio {
  @Process('crop') crop() {}
  @Process({ name: 'blur' }) blur() {}
  @OnEvent('art.done') done() {}
  @Cron('* * * * *') sweep() {}
}
@CommandHandler(Ship)
class Shipper { execute() {} }
`);
  expect(flows).toEqual([
    'Desk.many > job blur > Studio.blur',
    'Desk.one > job crop > Studio.crop',
    'Desk.tell > Shipper.execute',
    'Desk.tell > art.done > Studio.done',
    'job sweep > Studio.sweep',
    'upload > job video > encode',
    'upload > job welcome > post',
    'yawn > job late > nap',
  ]);
});

const CELERY = `
# file: shop/__init__.py
# file: shop/tasks.py
from celery import shared_task
@shared_task(bind=True)
def resize(self, photo): ...
@shared_task(name="sweep-all")
def sweep(): ...
# file: shop/settings.py
BEAT_SCHEDULE = {"a": {"task": "shop.tasks.resize"}, "b": {"task": "sweep-all"}}
# file: shop/views.py
from django.db import models
from django.db.models.signals import post_save
from django.dispatch import Signal, receiver
from .tasks import resize
uploaded = Signal()
class Photo(models.Model): ...
class Album(models.Model): ...
def tidy(): ...
@receiver(uploaded)
def on_upload(sender):
    resize.delay(1)
    resize.apply_async(kwargs={"photo": 1}, countdown=3)
@receiver(post_save, sender=Photo)
def on_save(sender): ...
def upload(photo: Photo, tasks):
    photo.save()
    uploaded.send(sender=None)
    tasks.add_task(tidy)
def rename(album: Album):
    album.save()
`;

test('Celery, background tasks and Django signals', async () => {
  expect(await flowsOf(CELERY)).toEqual([
    'BEAT_SCHEDULE > job sweep-all > sweep',
    'BEAT_SCHEDULE > resize',
    'job resize > resize',
    'on_upload > resize',
    'upload > post_save > on_save',
    'upload > tidy',
    'upload > uploaded > on_upload',
  ]);
});

test('queueing passes arguments', async () => {
  const brokenLines = async (files: string) => (await graphOf(files)).brokenReferences().map(({ line }) => line);
  expect(await brokenLines(CELERY)).toEqual([]);
  expect(await brokenLines(CELERY.replace('self, photo', 'self, photo, width'))).toEqual([11, 12]);
  expect(await brokenLines(CELERY.replace('self, photo', 'self, picture'))).toEqual([12]);
});

test('Spring, MediatR and the events of C#', async () => {
  const flows = await flowsOf(`
// file: a/Till.java
package a;
class Sale {}
class Refund extends Sale {}
class Till {
  org.springframework.context.ApplicationEventPublisher events;
  org.springframework.kafka.core.KafkaTemplate<String, String> kafkaTemplate;
  void sell() { events.publishEvent(new Sale()); kafkaTemplate.send("sales", "1"); }
  void refund() { events.publishEvent(new Refund()); }
  @EventListener void book(Sale sale) {}
  @EventListener(Refund.class) void warn() {}
  @KafkaListener(topics = "sales") void count(String sale) {}
}
// file: Desk.cs
record Close(int Id);
record Closed(int Id);
class Closer : IRequestHandler<Close, bool> { public void Handle(Close request) {} }
class Mailer : INotificationHandler<Closed> { public void Handle(Closed note) {} }
class Desk(IMediator mediator) {
  public event Action Rang;
  void Shut() { var request = new Close(1); mediator.Send(request); mediator.Publish(new Closed(1)); }
  void Ring() { Rang?.Invoke(); }
}
class Clerk { void Sit(Desk desk) { desk.Rang += Wake; } void Wake() {} }
`);
  expect(flows).toEqual([
    'Desk.Ring > Desk.Rang > Clerk.Wake',
    'Desk.Shut > Closer.Handle',
    'Desk.Shut > event Closed > Mailer.Handle',
    'Till.refund > event Refund > Till.book',
    'Till.refund > event Refund > Till.warn',
    'Till.sell > event Sale > Till.book',
    'Till.sell > job sales > Till.count',
  ]);
});

test('Laravel and Rails', async () => {
  const flows = await flowsOf(`
// file: app/Jobs/Bill.php
<?php
class Bill { public function handle() {} }
// file: app/Listeners/Thank.php
<?php
class Thank { public function handle(Paid $event) {} }
// file: app/Till.php
<?php
class Paid {}
class Log { public function handle() {} }
class Receipt { public function toMail() {} }
class Provider { protected $listen = [Paid::class => [Log::class]]; }
class Till {
  function one() { Bill::dispatch(); }
  function two() { dispatch(new Bill()); }
  function pay($user) { event(new Paid()); $user->notify(new Receipt()); }
}
// file: app/jobs/feed_job.rb
class FeedJob < ApplicationJob
  def perform(id)
    DogMailer.with(id: id).fed.deliver_later
  end
end
class DogMailer < ApplicationMailer
  def fed; end
end
def wake
  FeedJob.set(wait: 5).perform_later(1)
end
// file: config/recurring.yml
feed:
  class: FeedJob
`);
  expect(flows).toEqual([
    'FeedJob.perform > DogMailer.fed',
    'Till.one > Bill.handle',
    'Till.pay > Receipt.toMail',
    'Till.pay > event Paid > Log.handle',
    'Till.pay > event Paid > Thank.handle',
    'Till.two > Bill.handle',
    'config/recurring.yml > job FeedJob > FeedJob.perform',
    'job Bill > Bill.handle',
    'wake > FeedJob.perform',
  ]);
});

test('a field is taken to hold a function if it is called itself, and not if only a namesake is', async () => {
  const source = `
// file: a.py
class Job:
    def __init__(self, work, name):
        self.work = work
        self.name = name
    def start(self, person):
        self.work()
        person.name()
def sweep(): pass
def label(): pass
Job(sweep, label)
`;
  expect(await flowsOf(source)).toEqual(['Job.start > Job.work > sweep']);
});

test('channels, stored callbacks, function pointers and outputs', async () => {
  const flows = await flowsOf(`
// file: go.mod
module m
// file: m.go
package m
import "m/jobs"
type Work func()
var mail = make(chan string)
var names []string
type Hook struct{ run func() }
func Post() { mail <- "a" }
func drain() { for one := range mail { _ = one }; for range names {} }
func tidy() {}
func Fire(h Hook) { h.run() }
var hook = Hook{run: tidy}
func NewHook(work Work) Hook { if work == nil { work = jobs.Idle }; return Hook{run: work} }
// file: jobs/jobs.go
package jobs
func Idle() {}
// file: port.c
typedef void (*timer_cb)(void);
struct port { int (*drain)(int); timer_cb done; int speed; };
static int flush(int fd) { return fd; }
static void beep(void) {}
int speed;
struct port uart = { .drain = &flush, .speed = speed };
void start(struct port *p, timer_cb then) { p->done = then; }
void pump(struct port *p) { start(p, beep); p->drain(0); p->done(); }
// file: watch.py
class Watch:
    def __init__(self, on_change):
        self.on_change = on_change
    def poll(self):
        self.on_change()
def reload(): ...
Watch(reload)
// file: list.ts
import { Component, Directive, output } from '@angular/core';
@Directive({ selector: '[sorts]' })
export class Sorts { readonly sorted = output<string>(); click() { this.sorted.emit('a'); } }
@Component({ selector: 'a-list', imports: [Sorts], template: '<tr sorts (sorted)="load($event)"></tr>' })
export class List { load(by: string) {} }
// file: Ask.vue
<script setup lang="ts">
const emit = defineEmits(['agreed']);
function agree() { emit('agreed'); }
</script>
// file: Page.vue
<template><Ask @agreed="erase" /></template>
<script setup lang="ts">
import Ask from './Ask.vue';
function erase() {}
</script>
`);
  expect(flows).toEqual([
    'Fire > Hook.run > Idle',
    'Fire > Hook.run > tidy',
    'Post > mail > drain',
    'Sorts.click > Sorts.sorted > List.load',
    'Watch.poll > Watch.on_change > reload',
    'agree > emit.agreed > erase',
    'pump > port.done > beep',
    'pump > port.drain > flush',
  ]);
});

const HOME_MADE = `
// file: send.ts
declare const outbox: any;
export function move() { outbox.publish({ name: 'note.moved' }); outbox.publish({ name: 'plain' }); }
export function pin() { outbox.put('note.pinned'); }
class Task { schedule() {} }
class Purge extends Task { perform() {} }
export function empty() { new Purge().schedule(); }
// file: take.ts
export function index(event: { name: string }) {
  switch (event.name) { case 'note.moved': case 'plain': }
}
export function label(event: Row, text: string) { switch (event.name) { case 'note.moved': text = 'Moved'; } }
export class Pins { static wanted: string[] = ['note.pinned'];
  run() {} }
`;

test('a home-made bus is followed by its tagged messages, and by the rules of the config', async () => {
  const byConvention = ['empty > Purge.perform', 'move > note.moved > index'];
  expect(await flowsOf(HOME_MADE)).toEqual(byConvention);
  const keys = { sends: [{ call: 'outbox.put', argument: 0 }], receives: [{ list: 'wanted', method: 'run' }] };
  expect(await flowsOf(HOME_MADE, { options: { keys } })).toEqual([...byConvention, 'pin > note.pinned > Pins.run']);
});

test('a tagged message crosses languages, through the constants of each', async () => {
  const flows = await flowsOf(`
// file: hub.go
package hub
type Kind string
const (
	Moved Kind = "note.moved"
)
type Event struct{ Type Kind; Name string }
func Move(hub Hub) { hub.Broadcast(&Event{
	Type: Moved, Name: "a.b",
}) }
// file: live.ts
const KINDS = { moved: 'note.moved' } as const;
function refresh(event: Change) { switch (event.type) { case KINDS.moved: } }
`);
  expect(flows).toEqual(['Move > note.moved > refresh']);
});

test('callers lists a string that files share, without a direction', async () => {
  const { text } = await toolsOn(HOME_MADE);
  expect(await text('callers', { symbol: 'note.pinned' })).toMatch(/no use of it is linked.*send.ts:3.*take.ts:5/s);
  expect(await text('callers', { symbol: 'note.lost' })).toContain('no symbol matches');
});

test('where no path runs, path shows where each side stops and what may bridge them', async () => {
  const { text, json } = await toolsOn(`${HOME_MADE}// file: README.md\nSee \`pin\` and \`Pins.run\`.\n`);
  const answer = await text('path', { from: 'pin', to: 'Pins.run' });
  expect(answer).toMatch(/^no path runs.*what pin may run.*what leads to run/s);
  expect(answer).toContain('both write "note.pinned": pin send.ts:3 and Pins.wanted take.ts:5');
  expect(await json('path', { from: 'pin', to: 'Pins.run', loose: true })).toMatchObject({
    found: true,
    directed: false,
  });
});

test('impact names the jobs that are reached, and tests of the changed language first', async () => {
  const { text } = await toolsOn(
    `
# file: app.py
from celery import shared_task
from fastapi import FastAPI
app = FastAPI()
def total(): ...
def summary(): return total()
@shared_task
def nightly(): summary()
@app.get("/total")
def show(): return total()
# file: test_far.py
from app import nightly
def one(): nightly()
def two(): one()
def three(): two()
def test_far(): three()
# file: app.test.ts
test('total', () => fetch('/total'));
`,
    { disable: ['history'] },
  );
  const answer = await text('impact', { symbol: 'app.py::total' });
  expect(answer).toContain('jobs reached  nightly app.py:7');
  expect(answer).toMatch(/tests, best first {2}test_far.py.*app.test.ts/);
});
