import { checkLinks, outlineOf, toolsOn } from 'spangraph/testing';
import { expect, test } from 'vitest';

test('spans hold docs, and a companion is numbered after its class', async () => {
  const source = `package shop

/** A basket. */
case class Cart(items: List[Int]) {
  def total(): Int = {
    val sum = items.sum
    sum
  }
}

object Cart:
  type Id = String
  extension (cart: Cart) def isFree = true

enum Size { case Large, Small }
`;
  expect(await outlineOf('Cart.scala', source)).toEqual([
    'class Cart 3-9',
    'field Cart.items 4-4',
    'method Cart.total 5-8',
    'object Cart~2 11-13',
    'type Cart~2.Id 12-12',
    'method Cart~2.isFree 13-13',
    'enum Size 15-15',
    'constant Size.Large 15-15',
    'constant Size.Small 15-15',
  ]);
});

test('names come from packages, package objects, imports and Java', () =>
  checkLinks(`
// file: util.scala
package shop
package object util { def round() = 1; def trim() = 1 }
// file: Clock.java
package shop.time;
public class Clock { public static Clock system() { return Rates.clock(); } public long now() { return 1; } }
//                                                               ^ calls rates.scala::Rates.clock
// file: rates.scala
package shop.time
object Rates { def clock(): Clock = null; private[time] def reset() = () }
// file: main.scala
package shop
package app
import util.{trim => cut, _}
import time.Clock
object Main {
  round()
//^ calls util.scala::util.round
  cut()
//^ calls util.scala::util.trim
  trim()
//^ broken
  Clock.system().now
//               ^ calls Clock.java::Clock.now
  time.Rates.reset()
//           ^ unresolved
}
`));

test('a call runs an apply, a constructor, or the overload that needs no default', () =>
  checkLinks(`
// file: a.scala
case class Fare(pence: Int) { def +(other: Fare) = this; def *(times: Int) = Bill() }
object Fare { def apply(text: String): Fare = Fare(1) }
//                                            ^ calls a.scala::Fare
object Bill
class Bill { def pay(fare: Fare) = (); def pay(fare: Fare, tip: Int = 0) = (); def pay(note: String) = pay(Fare(1)) }
//                                                                                                      ^ calls a.scala::Bill~2.pay
def go(fare: Fare, thing: lib.Thing) = {
  Fare("1").copy(pence = 2)
//^ calls a.scala::Fare~2.apply
//               ^ references a.scala::Fare.pence
  (fare * 2).pay(fare)
//           ^ calls a.scala::Bill~2.pay
  Bill().pay(thing.find(fare))
//       ^ unresolved
//       ^ possible
}
`));

test('members come from the last trait, with the types that the receiver defines, then from extensions', () =>
  checkLinks(`
// file: a.scala
trait Node { type Kind <: Node; def parent: Kind; def show = "" }
trait Loud extends Node { override def show = "!" }
//                                     ^ overrides a.scala::Node.show
class Leaf extends Node with Loud
{
  type Kind = Leaf; def parent = this; def fall() = ()
}
object Syntax {
  implicit class Shouting(node: Node) { def shout() = () }
  extension (leaves: List[Leaf]) def rake() = ()
}
// file: b.scala
import Syntax._
class Tree(leaf: Leaf) { export leaf.* }
def go(leaf: Leaf) = {
  Tree(leaf).fall()
//           ^ calls a.scala::Leaf.fall
  leaf.show
//     ^ calls a.scala::Loud.show
  leaf.parent.fall()
//            ^ calls a.scala::Leaf.fall
  leaf.shout()
//     ^ calls a.scala::Syntax.Shouting.shout
  List(leaf).rake()
//           ^ calls a.scala::Syntax.rake
  leaf.gone()
//     ^ broken
}
`));

test('an opaque type is transparent where it is defined, and a type class claims no foreign member', () =>
  checkLinks(`
// file: bits.scala
opaque type Bits = Long
object Bits extends lib.Wrapper[Bits]:
  extension (bits: Bits)
    def &(other: Bits): Bits = bits & other
//                                  ^ not calls bits.scala::Bits~2.&
    def count = 1
trait Playable[A]:
  extension (game: A) def apply(move: Int) = game
// file: main.scala
def go() = Bits(1).count
//                 ^ calls bits.scala::Bits~2.count
//         ^ not calls bits.scala::Playable.apply
`));

test('types flow through lambdas, patterns and for-comprehensions', () =>
  checkLinks(`
// file: a.scala
import cats.effect.IO
class Note { def save() = () }
enum Event:
  case Added(note: Note)
def load(): IO[Option[Note]] = ???
def go(notes: List[Note], event: Event) =
  notes.foreach(_.save())
//                ^ calls a.scala::Note.save
  notes.zipWithIndex.foreach: (note, _) =>
    note.save()
//       ^ calls a.scala::Note.save
  notes.foldLeft(0)((count, note) => { note.save(); count })
//                                          ^ calls a.scala::Note.save
  event match
    case Event.Added(note) => note.save()
//                                 ^ calls a.scala::Note.save
  for { case Some(note) <- load() } yield note.save()
//                                             ^ calls a.scala::Note.save
`));

test('tests are named by their titles, and sbt runs their suites', async () => {
  const { json } = await toolsOn(`
// file: build.sbt
name := "sums"
// file: src/main/scala/Sum.scala
def sum() = 1
// file: src/test/scala/Specs.scala
class SumSpec extends AnyFlatSpec { "A sum" should "add up" in { sum() } }
class SumSuite extends FunSuite { test("is one") { sum() } }
`);
  const answer = await json('impact', { symbol: 'src/main/scala/Sum.scala::sum' });
  expect(answer.commands).toEqual(["sbt 'testOnly *SumSpec *SumSuite'"]);
  expect(JSON.stringify(answer)).toMatch(/SumSpec\.add up.*SumSuite\.is one/);
});
