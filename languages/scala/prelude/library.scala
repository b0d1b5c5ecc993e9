// What the standard library does to types. Only the members that pass types on are listed, and all of `Predef`.
package scala {
  class Any {
    def toString(): String; def hashCode(): Int; def equals(other: Any): Boolean; def getClass(): Class[Any]; def ## : Int
    def asInstanceOf[T]: T; def isInstanceOf[T]: Boolean; def synchronized[T](body: T): T; def nn: this.type
    def wait(): Unit; def notify(): Unit; def notifyAll(): Unit; def clone(): Any; def ensuring(test: Any): this.type
    def ==(other: Any): Boolean; def !=(other: Any): Boolean; def eq(other: Any): Boolean; def ne(other: Any): Boolean
    def ->[B](value: B): (this.type, B)
  }
  type AnyRef = Any
  type AnyVal = Any
  type Serializable = Any
  trait Product {
    def productPrefix: String; def productArity: Int; def productIterator: Iterator[Any]; def productElement(n: Int): Any
    def productElementNames: Iterator[String]; def productElementName(n: Int): String; def ordinal: Int
  }
  final class Tuple
  final class StringContext
  type PartialFunction[A, B] = A => B
  type Function1[A, B] = A => B

  def println(value: Any*): Unit; def print(value: Any): Unit; def printf(values: Any*): Unit
  def require(tests: Any*): Unit; def assert(tests: Any*): Unit; def assume(tests: Any*): Unit; def ??? : Nothing
  def identity[T](value: T): T; def locally[T](value: T): T; def classOf[T]: Class[T]
  def augmentString(text: String): String; def wrapString(text: String): String
  def implicitly[T]: T; def summon[T]: T; def valueOf[T]: T; def manifest[T]: Manifest[T]

  final class Boolean
  class Number$ {
    def toInt: Int; def toLong: Long; def toDouble: Double; def toFloat: Float; def toByte: Byte; def toChar: Char
    def <(other: Any): Boolean; def >(other: Any): Boolean; def <=(other: Any): Boolean; def >=(other: Any): Boolean
    def &(other: Any): this.type; def |(other: Any): this.type; def ^(other: Any): this.type; def %(other: Any): this.type
    def <<(bits: Any): this.type; def >>(bits: Any): this.type; def >>>(bits: Any): this.type
    def unary_~ : this.type; def unary_- : this.type
  }
  final class Byte extends Number$
  final class Short extends Number$
  final class Char extends Number$
  final class Int extends Number$ {
    def +[T](other: T): T; def -[T](other: T): T; def *[T](other: T): T; def /[T](other: T): T
    def to(end: Int): Seq[Int]; def until(end: Int): Seq[Int]
  }
  final class Long extends Number$ { def +(other: Any): Long; def -(other: Any): Long; def *(other: Any): Long; def /(other: Any): Long }
  final class Float extends Number$
  final class Double extends Number$ { def +(other: Any): Double; def -(other: Any): Double; def *(other: Any): Double; def /(other: Any): Double }
  implicit class StringOps(text: String) {
    def +(other: Any): String; def *(times: Int): String; def stripMargin: String; def size: Int; def toInt: Int
    def take(count: Int): String; def drop(count: Int): String; def takeRight(count: Int): String; def dropRight(count: Int): String
    def stripPrefix(text: String): String; def stripSuffix(text: String): String; def capitalize: String
  }

  class Container$[A] {
    def map[B](f: A => B): Container$[B]; def flatMap[B](f: A => Container$[B]): Container$[B]; def foreach(f: A => Any): Unit
    def filter(f: A => Boolean): Container$[A]; def flatTap(f: A => Any): Container$[A]; def tap(f: A => Any): Container$[A]
  }

  class IterableOnce[A] {
    def size: Int; def length: Int; def isEmpty: Boolean; def nonEmpty: Boolean; def mkString: String; def mkString(parts: String*): String
    def head: A; def last: A; def min: A; def max: A; def sum: A; def headOption: Option[A]; def lastOption: Option[A]
    def foreach(f: A => Any): Unit; def exists(f: A => Any): Boolean; def forall(f: A => Any): Boolean; def count(f: A => Any): Int
    def find(f: A => Any): Option[A]; def findLast(f: A => Any): Option[A]; def collectFirst[B](f: A => B): Option[B]
    def indexWhere(f: A => Any): Int; def minBy(f: A => Any): A; def maxBy(f: A => Any): A
    def minByOption(f: A => Any): Option[A]; def maxByOption(f: A => Any): Option[A]
    def filter(f: A => Any): this.type; def filterNot(f: A => Any): this.type; def withFilter(f: A => Any): this.type
    def takeWhile(f: A => Any): this.type; def dropWhile(f: A => Any): this.type; def tapEach(f: A => Any): this.type
    def sortBy(f: A => Any): this.type; def sortWith(f: (A, A) => Any): this.type; def distinctBy(f: A => Any): this.type
    def partition(f: A => Any): (this.type, this.type); def span(f: A => Any): (this.type, this.type)
    def splitAt(at: Int): (this.type, this.type); def slice(from: Int, until: Int): this.type
    def take(count: Int): this.type; def drop(count: Int): this.type; def takeRight(count: Int): this.type; def dropRight(count: Int): this.type
    def tail: this.type; def init: this.type; def reverse: this.type; def distinct: this.type; def sorted: this.type; def view: this.type
    def :+(one: Any): this.type; def +:(one: Any): this.type; def diff(other: Any): this.type
    def ++(other: Any): this.type
    def map[B](f: A => B): Seq[B]; def collect[B](f: A => B): Seq[B]; def flatMap[B](f: A => IterableOnce[B]): Seq[B]
    def zip[B](other: IterableOnce[B]): Seq[(A, B)]; def zipWithIndex: Seq[(A, Int)]
    def grouped(size: Int): Iterator[this.type]; def sliding(sizes: Int*): Iterator[this.type]
    def groupBy[K](f: A => K): Map[K, this.type]; def reduce(f: (A, A) => A): A; def reduceLeft(f: (A, A) => A): A
    def foldLeft[B](start: B)(f: (B, A) => B): B; def foldRight[B](start: B)(f: (A, B) => B): B
    def toList: List[A]; def toSeq: Seq[A]; def toVector: Vector[A]; def toIndexedSeq: IndexedSeq[A]; def toSet: Set[A]
    def toArray: Array[A]; def iterator: Iterator[A]; def reverseIterator: Iterator[A]
  }
  implicit class Nested$[A](all: IterableOnce[IterableOnce[A]]) { def flatten: Seq[A] }
  implicit class Pairs$[K, V](all: IterableOnce[(K, V)]) { def toMap: Map[K, V]; def unzip: (Seq[K], Seq[V]) }
  class Iterator[A] extends IterableOnce[A] { def next(): A; def map[B](f: A => B): Iterator[B] }
  class Iterable[A] extends IterableOnce[A]
  class Seq[A] extends Iterable[A] { def apply(at: Int): A; def lift(at: Int): Option[A]; def updated(at: Int, one: A): this.type }
  class IndexedSeq[A] extends Seq[A]
  final class Vector[A] extends IndexedSeq[A] { def map[B](f: A => B): Vector[B]; def flatMap[B](f: A => IterableOnce[B]): Vector[B] }
  class List[A] extends Seq[A] {
    def map[B](f: A => B): List[B]; def flatMap[B](f: A => IterableOnce[B]): List[B]; def collect[B](f: A => B): List[B]
    def ::[B](one: B): List[B]; def :::(other: Any): List[A]
  }
  final case class ::[A](head: A, next: List[A]) extends List[A]
  object Nil extends List[?]
  final class Array[A] extends IterableOnce[A] { def apply(at: Int): A; def map[B](f: A => B): Array[B] }
  class Set[A] extends Iterable[A] { def map[B](f: A => B): Set[B]; def +(one: A): this.type; def -(one: A): this.type }
  class Map[K, V] extends Iterable[(K, V)] {
    def apply(key: K): V; def get(key: K): Option[V]; def getOrElse(key: K, other: Any): V; def getOrElseUpdate(key: K, other: V): V
    def keys: Iterable[K]; def keySet: Set[K]; def values: Iterable[V]; def mapValues[W](f: V => W): Map[K, W]
    def +(pair: Any): this.type; def -(key: K): this.type; def updated(key: K, value: V): this.type; def remove(key: K): Option[V]
  }
  object Seq { def apply[A](all: A*): Seq[A]; def empty[A]: Seq[A]; def unapplySeq[A](all: IterableOnce[A]): Option[Seq[A]] }
  object List { def apply[A](all: A*): List[A]; def empty[A]: List[A]; def unapplySeq[A](all: IterableOnce[A]): Option[Seq[A]] }
  object Vector { def apply[A](all: A*): Vector[A]; def empty[A]: Vector[A] }
  object IndexedSeq { def apply[A](all: A*): IndexedSeq[A]; def empty[A]: IndexedSeq[A] }
  object Array { def apply[A](all: A*): Array[A]; def empty[A]: Array[A]; def unapplySeq[A](all: IterableOnce[A]): Option[Seq[A]] }
  object Set { def apply[A](all: A*): Set[A]; def empty[A]: Set[A] }
  object Map { def apply[K, V](all: (K, V)*): Map[K, V]; def empty[K, V]: Map[K, V] }

  class Option[A] extends IterableOnce[A] {
    def get: A; def orNull: A; def getOrElse(other: Any): A; def orElse(other: Any): Option[A]; def fold[B](empty: B)(f: A => B): B
    def map[B](f: A => B): Option[B]; def flatMap[B](f: A => Option[B]): Option[B]; def collect[B](f: A => B): Option[B]
    def toRight[L](left: L): Either[L, A]
  }
  object Option { def apply[A](value: A): Option[A]; def empty[A]: Option[A]; def when[A](test: Boolean)(value: A): Option[A] }
  final case class Some[A](value: A) extends Option[A]
  object None extends Option[?]
  class Either[L, R] {
    def map[B](f: R => B): Either[L, B]; def flatMap[B](f: R => Either[L, B]): Either[L, B]; def foreach(f: R => Any): Unit
    def fold[B](left: L => B, right: R => B): B; def getOrElse(other: Any): R; def toOption: Option[R]; def swap: Either[R, L]; def exists(f: R => Any): Boolean
  }
  final case class Left[L, R](value: L) extends Either[L, R]
  final case class Right[L, R](value: R) extends Either[L, R]
}
package scala.util {
  class Try[A] extends Container$[A] { def get: A; def getOrElse(other: Any): A; def toOption: Option[A]; def map[B](f: A => B): Try[B] }
  object Try { def apply[A](body: A): Try[A] }
  final case class Success[A](value: A) extends Try[A]
  class DynamicVariable[A](initial: A) { def value: A; def withValue[B](value: A)(body: B): B }
  object Using { def apply[R, A](resource: R)(f: R => A): Try[A]; def resource[R, A](resource: R)(f: R => A): A }
}
package scala.concurrent {
  class Future[A] extends Container$[A] {
    def map[B](f: A => B): Future[B]; def flatMap[B](f: A => Future[B]): Future[B]; def onComplete(f: scala.util.Try[A] => Any): Unit
    def recover(f: Any): Future[A]; def recoverWith(f: Any): Future[A]
  }
  object Future { def apply[A](body: A): Future[A]; def successful[A](value: A): Future[A] }
  object Await { def result[A](future: Future[A], limit: Any): A }
}
package scala.collection {
  type Seq[A] = scala.Seq[A]
  type IndexedSeq[A] = scala.IndexedSeq[A]
  type Set[A] = scala.Set[A]
  type Map[K, V] = scala.Map[K, V]
  package immutable { type Seq[A] = scala.Seq[A]; type Map[K, V] = scala.Map[K, V]; class ListMap[K, V] extends scala.Map[K, V] }
  package mutable {
    class Buffer[A] extends scala.Seq[A] { def +=(one: A): this.type; def ++=(all: Any): this.type; def remove(at: Int): A }
    class ListBuffer[A] extends Buffer[A]
    class ArrayBuffer[A] extends Buffer[A]
    class Queue[A] extends Buffer[A] { def dequeue(): A }
    class Set[A] extends scala.Set[A]
    class HashSet[A] extends Set[A]
    class Map[K, V] extends scala.Map[K, V]
    class HashMap[K, V] extends Map[K, V]
    object Buffer { def apply[A](all: A*): Buffer[A]; def empty[A]: Buffer[A] }
    object ListBuffer { def apply[A](all: A*): ListBuffer[A]; def empty[A]: ListBuffer[A] }
    object ArrayBuffer { def apply[A](all: A*): ArrayBuffer[A]; def empty[A]: ArrayBuffer[A] }
    object Set { def apply[A](all: A*): Set[A]; def empty[A]: Set[A] }
    object Map { def apply[K, V](all: (K, V)*): Map[K, V]; def empty[K, V]: Map[K, V] }
  }
}
