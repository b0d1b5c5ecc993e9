<?php
// What Eloquent's queries and Laravel's collections give. The policy knows the methods that only refine a query.

namespace Illuminate\Support;

/**
 * `Collection<Post>` is often written for `Collection<int, Post>`, so the values default to the first argument.
 * @template TKey @template TValue of TKey @implements \IteratorAggregate<TKey, TValue>
 * @method static values() @method static unique() @method static reverse() @method static take()
 * @method static skip() @method static slice() @method static merge() @method static concat() @method static where()
 * @method static whereIn() @method static whereNotIn() @method static whereNotNull() @method static except()
 * @method static only() @method static shuffle() @method static push() @method static prepend() @method static diff()
 * @method static load() @method static loadMissing() @method static fresh()
 * @method TValue get() @method TValue firstWhere() @method TValue pop() @method TValue shift()
 * @method TValue random() @method TValue find()
 * @method TValue[] all()
 */
class Collection implements \IteratorAggregate
{
    /** @param callable(TValue): mixed $callback @return static */
    function each($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback @return static */
    function filter($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback @return static */
    function reject($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback @return static */
    function sortBy($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback @return static */
    function sortByDesc($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback @return static */
    function keyBy($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback @return TValue */
    function first($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback @return TValue */
    function last($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback @return TValue */
    function firstOrFail($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback @return TValue */
    function sole($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback */
    function contains($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback */
    function every($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback */
    function some($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback */
    function sum($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback */
    function groupBy($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback */
    function flatMap($callback = null, ...$more) {}
    /** @param callable(TValue): mixed $callback */
    function mapWithKeys($callback = null, ...$more) {}
    /** @template R @param callable(TValue): R $callback @return Collection<TKey, R> */
    function map($callback) {}
}

/** @template TKey @template TValue of TKey @extends Collection<TKey, TValue> */
class LazyCollection extends Collection {}

namespace Illuminate\Database\Eloquent;

/** @template TKey @template TModel of TKey @extends \Illuminate\Support\Collection<TKey, TModel> */
class Collection extends \Illuminate\Support\Collection {}

/**
 * @template TModel
 * @method TModel find() @method TModel findOrFail() @method TModel findOrNew() @method TModel findOr()
 * @method TModel first() @method TModel firstOrFail() @method TModel firstOr() @method TModel firstWhere()
 * @method TModel firstOrNew() @method TModel firstOrCreate() @method TModel createOrFirst()
 * @method TModel updateOrCreate() @method TModel sole() @method TModel create() @method TModel forceCreate()
 * @method TModel make() @method TModel getModel()
 * @method Collection<int, TModel> get() @method Collection<int, TModel> all()
 * @method Collection<int, TModel> findMany() @method Collection<int, TModel> cursor()
 * @method Collection<int, TModel> lazy() @method Collection<int, TModel> lazyById()
 * @method Collection<int, TModel> paginate() @method Collection<int, TModel> simplePaginate()
 * @method Collection<int, TModel> cursorPaginate() @method Collection<int, TModel> createMany()
 */
class Builder
{
    /** @param callable(static): mixed $column @return static */
    function where($column = null, ...$more) {}
    /** @param callable(static): mixed $column @return static */
    function orWhere($column = null, ...$more) {}
    /** @param callable(static): mixed $column @return static */
    function whereNot($column = null, ...$more) {}
    /** @param callable(static): mixed $column @return static */
    function tap($column = null, ...$more) {}
    /** @param callable(static): mixed $then @param callable(static): mixed $else @return static */
    function when($value, $then = null, $else = null) {}
    /** @param callable(static): mixed $then @param callable(static): mixed $else @return static */
    function unless($value, $then = null, $else = null) {}
    /** @param callable(TModel): mixed $callback */
    function each($callback, ...$more) {}
    /** @param callable(TModel): mixed $callback */
    function eachById($callback, ...$more) {}
    /** @param callable(Collection<int, TModel>): mixed $callback */
    function chunk($count, $callback, ...$more) {}
    /** @param callable(Collection<int, TModel>): mixed $callback */
    function chunkById($count, $callback, ...$more) {}
}

/**
 * @method static fill() @method static forceFill() @method static fresh() @method static refresh()
 * @method static replicate() @method static load() @method static loadMissing() @method static loadCount()
 * @method static setRelation()
 * @method Builder<static> query() @method Builder<static> newQuery()
 */
class Model {}

namespace Illuminate\Database\Eloquent\Relations;

use Illuminate\Database\Eloquent\{Builder, Model};

/** @template TRelated @extends Builder<TRelated> */
class Relation extends Builder {}
/** @template TRelated @extends Relation<TRelated> */ class HasOne extends Relation {}
/** @template TRelated @extends Relation<TRelated> */ class HasMany extends Relation {}
/** @template TRelated @extends Relation<TRelated> */ class BelongsTo extends Relation {}
/** @template TRelated @extends Relation<TRelated> */ class BelongsToMany extends Relation {}
/** @template TRelated @extends Relation<TRelated> */ class HasOneThrough extends Relation {}
/** @template TRelated @extends Relation<TRelated> */ class HasManyThrough extends Relation {}
/** @template TRelated @extends Relation<TRelated> */ class MorphOne extends Relation {}
/** @template TRelated @extends Relation<TRelated> */ class MorphMany extends Relation {}
/** @template TRelated @extends Relation<TRelated> */ class MorphToMany extends Relation {}
/** @template TRelated @extends Relation<TRelated> */ class MorphTo extends Relation {}
class Pivot extends Model {}
class MorphPivot extends Pivot {}

namespace Illuminate\Database\Eloquent\Factories;

/**
 * @template TModel
 * @method TModel create() @method TModel createOne() @method TModel createQuietly() @method TModel make()
 * @method TModel makeOne()
 * @method static state() @method static for() @method static has() @method static hasAttached()
 * @method static recycle() @method static sequence()
 */
class Factory {}

/** @method Factory<static> factory() */
trait HasFactory {}

namespace Illuminate\Foundation\Auth;

class User extends \Illuminate\Database\Eloquent\Model {}

namespace {
    /** @template T @param T[] $items @return \Illuminate\Support\Collection<int, T> */
    function collect($items = []) {}
}
