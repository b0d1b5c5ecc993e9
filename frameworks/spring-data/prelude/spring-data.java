// What Spring Data's repositories, and JPA's entity manager, give.
import java.util.*; import java.util.function.*; import java.util.stream.*;
import jakarta.persistence.criteria.*; import org.springframework.data.domain.*; import org.springframework.data.repository.*;

package org.springframework.data.domain;
interface Pageable {} class Sort {} interface Example<T> {}
class PageRequest implements Pageable { static PageRequest of(Object... parts); }
interface Slice<T> extends Iterable<T> {
  List<T> getContent(); List<T> toList(); Stream<T> stream(); Stream<T> get(); <R> Slice<R> map(Function<T, R> change);
}
interface Page<T> extends Slice<T> { <R> Page<R> map(Function<T, R> change); }

package org.springframework.data.repository;
interface Repository<T, ID> {}
interface CrudRepository<T, ID> extends Repository<T, ID> {
  <S extends T> S save(S entity); List<T> saveAll(Iterable<T> entities);
  Optional<T> findById(ID id); List<T> findAll(); List<T> findAllById(Iterable<ID> ids);
}
interface ListCrudRepository<T, ID> extends CrudRepository<T, ID> {}
interface PagingAndSortingRepository<T, ID> extends CrudRepository<T, ID> { List<T> findAll(Sort sort); Page<T> findAll(Pageable page); }
interface ListPagingAndSortingRepository<T, ID> extends PagingAndSortingRepository<T, ID> {}

package org.springframework.data.jpa.domain;
interface Specification<T> { Object toPredicate(Root<T> root, CriteriaQuery<?> query, CriteriaBuilder builder); }

package org.springframework.data.jpa.repository;
interface JpaRepository<T, ID> extends PagingAndSortingRepository<T, ID> {
  <S extends T> S saveAndFlush(S entity); T getReferenceById(ID id); T getById(ID id); T getOne(ID id);
}
interface JpaSpecificationExecutor<T> {
  Optional<T> findOne(org.springframework.data.jpa.domain.Specification<T> test);
  List<T> findAll(org.springframework.data.jpa.domain.Specification<T> test);
  List<T> findAll(org.springframework.data.jpa.domain.Specification<T> test, Sort sort);
  Page<T> findAll(org.springframework.data.jpa.domain.Specification<T> test, Pageable page);
}

package org.springframework.data.mongodb.repository;
interface MongoRepository<T, ID> extends PagingAndSortingRepository<T, ID> { <S extends T> S insert(S entity); }

package org.springframework.data.elasticsearch.repository;
interface ElasticsearchRepository<T, ID> extends PagingAndSortingRepository<T, ID> {}

package jakarta.persistence.criteria;
interface Root<T> {} interface CriteriaQuery<T> { <R> Root<R> from(Class<R> type); }
interface CriteriaBuilder { <T> CriteriaQuery<T> createQuery(Class<T> type); }

package jakarta.persistence;
interface TypedQuery<T> {
  List<T> getResultList(); Stream<T> getResultStream(); T getSingleResult();
  TypedQuery<T> setParameter(Object... parts); TypedQuery<T> setHint(Object... parts);
  TypedQuery<T> setMaxResults(int count); TypedQuery<T> setFirstResult(int count);
}
interface EntityManager {
  <T> T find(Class<T> type, Object... parts); <T> T getReference(Class<T> type, Object id); <T> T merge(T entity);
  <T> TypedQuery<T> createQuery(String query, Class<T> type); <T> TypedQuery<T> createQuery(CriteriaQuery<T> query);
  <T> TypedQuery<T> createNamedQuery(String name, Class<T> type); CriteriaBuilder getCriteriaBuilder();
}

package javax.persistence;
interface TypedQuery<T> extends jakarta.persistence.TypedQuery<T> {}
interface EntityManager extends jakarta.persistence.EntityManager {}
