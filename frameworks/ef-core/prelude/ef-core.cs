// What Entity Framework Core gives. Expression trees are written as the functions that they hold.
using Microsoft.EntityFrameworkCore.ChangeTracking;
using Microsoft.EntityFrameworkCore.Metadata.Builders;
using Microsoft.EntityFrameworkCore.Query;

namespace Microsoft.EntityFrameworkCore {
  class DbContext { DbSet<T> Set<T>(); T Find<T>(params object[] keys); ValueTask<T> FindAsync<T>(params object[] keys); EntityEntry<T> Entry<T>(T row); }
  class DbSet<T> : IQueryable<T> {
    T Find(params object[] keys); ValueTask<T> FindAsync(params object[] keys);
    EntityEntry<T> Add(T row); ValueTask<EntityEntry<T>> AddAsync(T row, params object[] more); EntityEntry<T> Update(T row);
  }
  class ModelBuilder { EntityTypeBuilder<T> Entity<T>(); ModelBuilder Entity<T>(Action<EntityTypeBuilder<T>> build); }
  static class EntityFrameworkQueryableExtensions {
    static IQueryable<T> AsNoTracking<T>(this IEnumerable<T> rows, params object[] more);
    static IQueryable<T> AsNoTrackingWithIdentityResolution<T>(this IEnumerable<T> rows, params object[] more);
    static IQueryable<T> AsTracking<T>(this IEnumerable<T> rows, params object[] more);
    static IQueryable<T> AsSplitQuery<T>(this IEnumerable<T> rows, params object[] more);
    static IQueryable<T> AsSingleQuery<T>(this IEnumerable<T> rows, params object[] more);
    static IQueryable<T> IgnoreQueryFilters<T>(this IEnumerable<T> rows, params object[] more);
    static IQueryable<T> IgnoreAutoIncludes<T>(this IEnumerable<T> rows, params object[] more);
    static IQueryable<T> TagWith<T>(this IEnumerable<T> rows, params object[] more);
    static IQueryable<T> FromSql<T>(this IEnumerable<T> rows, params object[] more);
    static IQueryable<T> FromSqlRaw<T>(this IEnumerable<T> rows, params object[] more);
    static IQueryable<T> FromSqlInterpolated<T>(this IEnumerable<T> rows, params object[] more);
    static Task<T> FirstAsync<T>(this IEnumerable<T> rows, Func<T, bool> test = null, params object[] more);
    static Task<T> FirstOrDefaultAsync<T>(this IEnumerable<T> rows, Func<T, bool> test = null, params object[] more);
    static Task<T> SingleAsync<T>(this IEnumerable<T> rows, Func<T, bool> test = null, params object[] more);
    static Task<T> SingleOrDefaultAsync<T>(this IEnumerable<T> rows, Func<T, bool> test = null, params object[] more);
    static Task<T> LastAsync<T>(this IEnumerable<T> rows, Func<T, bool> test = null, params object[] more);
    static Task<T> LastOrDefaultAsync<T>(this IEnumerable<T> rows, Func<T, bool> test = null, params object[] more);
    static Task<T> FirstAsync<T>(this IEnumerable<T> rows, CancellationToken token);
    static Task<T> FirstOrDefaultAsync<T>(this IEnumerable<T> rows, CancellationToken token);
    static Task<T> SingleAsync<T>(this IEnumerable<T> rows, CancellationToken token);
    static Task<T> SingleOrDefaultAsync<T>(this IEnumerable<T> rows, CancellationToken token);
    static Task<bool> AnyAsync<T>(this IEnumerable<T> rows, Func<T, bool> test = null, params object[] more);
    static Task<bool> AllAsync<T>(this IEnumerable<T> rows, Func<T, bool> test = null, params object[] more);
    static Task<int> CountAsync<T>(this IEnumerable<T> rows, Func<T, bool> test = null, params object[] more);
    static Task<int> LongCountAsync<T>(this IEnumerable<T> rows, Func<T, bool> test = null, params object[] more);
    static Task<R> SumAsync<T, R>(this IEnumerable<T> rows, Func<T, R> value, params object[] more);
    static Task<R> MinAsync<T, R>(this IEnumerable<T> rows, Func<T, R> value, params object[] more);
    static Task<R> MaxAsync<T, R>(this IEnumerable<T> rows, Func<T, R> value, params object[] more);
    static Task<R> AverageAsync<T, R>(this IEnumerable<T> rows, Func<T, R> value, params object[] more);
    static Task<List<T>> ToListAsync<T>(this IEnumerable<T> rows, params object[] more);
    static Task<T[]> ToArrayAsync<T>(this IEnumerable<T> rows, params object[] more);
    static Task<Dictionary<K, T>> ToDictionaryAsync<T, K>(this IEnumerable<T> rows, Func<T, K> key, CancellationToken token = default);
    static Task<int> ExecuteUpdateAsync<T>(this IEnumerable<T> rows, Func<SetPropertyCalls<T>, object> setters, params object[] more);
    static Task<int> ExecuteUpdate<T>(this IEnumerable<T> rows, Func<SetPropertyCalls<T>, object> setters, params object[] more);
    static IIncludableQueryable<T, P> Include<T, P>(this IEnumerable<T> rows, Func<T, P> navigation);
    static IQueryable<T> Include<T>(this IEnumerable<T> rows, string path);
  }
}

namespace Microsoft.EntityFrameworkCore.Query {
  // `P` is the entity that the latest `Include` reached. The policy takes it out of a collection.
  interface IIncludableQueryable<T, P> : IQueryable<T> { IIncludableQueryable<T, N> ThenInclude<N>(Func<P, N> navigation); }
  class SetPropertyCalls<T> { SetPropertyCalls<T> SetProperty<P>(Func<T, P> property, params object[] value); }
}

namespace Microsoft.EntityFrameworkCore.ChangeTracking {
  class EntityEntry<T> { T Entity; object Property<P>(Func<T, P> property); object Reference<P>(Func<T, P> one); object Collection<P>(Func<T, P> many); }
}

namespace Microsoft.EntityFrameworkCore.Metadata.Builders {
  class EntityTypeBuilder<T> {
    PropertyBuilder Property(Func<T, object> properties, params object[] more);
    PropertyBuilder Navigation(Func<T, object> properties, params object[] more);
    PropertyBuilder HasKey(Func<T, object> properties, params object[] more);
    PropertyBuilder HasAlternateKey(Func<T, object> properties, params object[] more);
    PropertyBuilder HasIndex(Func<T, object> properties, params object[] more);
    PropertyBuilder Ignore(Func<T, object> properties, params object[] more);
    PropertyBuilder HasQueryFilter(Func<T, object> properties, params object[] more);
    EntityTypeBuilder<R> OwnsOne<R>(Func<T, R> navigation, Action<EntityTypeBuilder<R>> build = null);
    EntityTypeBuilder<R> ComplexProperty<R>(Func<T, R> navigation, Action<EntityTypeBuilder<R>> build = null);
    EntityTypeBuilder<R> OwnsMany<R>(Func<T, IEnumerable<R>> navigation, Action<EntityTypeBuilder<R>> build = null);
    NavigationBuilder<T, R> HasOne<R>(Func<T, R> navigation = null); NavigationBuilder<T, R> HasMany<R>(Func<T, IEnumerable<R>> navigation = null);
  }
  class PropertyBuilder {}
  // The foreign key is on the side that has many rows, or is named outright.
  class NavigationBuilder<T, R> { RelationshipBuilder<R> WithOne(Func<R, object> inverse = null); RelationshipBuilder<T> WithMany(Func<R, object> inverse = null); }
  class RelationshipBuilder<D> { PropertyBuilder HasForeignKey(Func<D, object> key); PropertyBuilder HasForeignKey<E>(Func<E, object> key); }
}
