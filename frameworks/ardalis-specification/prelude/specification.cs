// Repositories and specifications. The overloads that project a row to another type are left out.
namespace Ardalis.Specification {
  interface IReadRepositoryBase<T> {
    Task<T> GetByIdAsync(params object[] more);
    Task<T> GetBySpecAsync(params object[] more);
    Task<T> FirstOrDefaultAsync(params object[] more);
    Task<T> SingleOrDefaultAsync(params object[] more);
    Task<List<T>> ListAsync(params object[] more);
  }
  interface IRepositoryBase<T> : IReadRepositoryBase<T> { Task<T> AddAsync(params object[] more); }
  class Specification<T> { ISpecificationBuilder<T> Query; }
  class SingleResultSpecification<T> : Specification<T> {}
  interface ISpecificationBuilder<T> {
    ISpecificationBuilder<T> Where(Func<T, object> test, params object[] more);
    ISpecificationBuilder<T> Search(Func<T, object> property, params object[] more);
    ISpecificationBuilder<T> Include(Func<T, object> navigation, params object[] more);
    ISpecificationBuilder<T> OrderBy(Func<T, object> key, params object[] more);
    ISpecificationBuilder<T> OrderByDescending(Func<T, object> key, params object[] more);
    ISpecificationBuilder<T> ThenBy(Func<T, object> key, params object[] more);
    ISpecificationBuilder<T> ThenByDescending(Func<T, object> key, params object[] more);
    ISpecificationBuilder<T> Skip(params object[] more);
    ISpecificationBuilder<T> Take(params object[] more);
  }
}

namespace Ardalis.Specification.EntityFrameworkCore {
  class RepositoryBase<T> : IRepositoryBase<T> {}
}
