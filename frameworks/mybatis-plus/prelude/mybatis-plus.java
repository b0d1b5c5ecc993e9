// What MyBatis-Plus gives. `$entity` is made up, to lead from a wrapper to its entity.
import java.util.*; import java.util.function.*;
import com.baomidou.mybatisplus.core.conditions.*; import com.baomidou.mybatisplus.core.conditions.query.*;
import com.baomidou.mybatisplus.core.conditions.update.*; import com.baomidou.mybatisplus.core.mapper.*;
import com.baomidou.mybatisplus.core.metadata.*; import com.baomidou.mybatisplus.extension.service.*;

package com.baomidou.mybatisplus.core.metadata;
interface IPage<T> { List<T> getRecords(); <R> IPage<R> convert(Function<T, R> change); }

package com.baomidou.mybatisplus.extension.plugins.pagination;
class Page<T> implements IPage<T> {}

package com.baomidou.mybatisplus.core.conditions;
class AbstractWrapper<T> {
  T $entity; T one(); Optional<T> oneOpt(); List<T> list(); IPage<T> page(Object page);
  AbstractWrapper<T> eq(Object... parts); AbstractWrapper<T> ne(Object... parts);
  AbstractWrapper<T> gt(Object... parts); AbstractWrapper<T> ge(Object... parts);
  AbstractWrapper<T> lt(Object... parts); AbstractWrapper<T> le(Object... parts);
  AbstractWrapper<T> between(Object... parts); AbstractWrapper<T> like(Object... parts);
  AbstractWrapper<T> notLike(Object... parts); AbstractWrapper<T> likeLeft(Object... parts);
  AbstractWrapper<T> likeRight(Object... parts); AbstractWrapper<T> in(Object... parts);
  AbstractWrapper<T> notIn(Object... parts); AbstractWrapper<T> isNull(Object... parts);
  AbstractWrapper<T> isNotNull(Object... parts); AbstractWrapper<T> orderByAsc(Object... parts);
  AbstractWrapper<T> orderByDesc(Object... parts); AbstractWrapper<T> groupBy(Object... parts);
  AbstractWrapper<T> select(Object... parts); AbstractWrapper<T> set(Object... parts);
  AbstractWrapper<T> last(Object... parts); AbstractWrapper<T> apply(Object... parts);
  AbstractWrapper<T> or(Object... parts); AbstractWrapper<T> and(Object... parts);
  AbstractWrapper<T> lambda(Object... parts);
}

package com.baomidou.mybatisplus.core.conditions.query;
class QueryWrapper<T> extends AbstractWrapper<T> {} class LambdaQueryWrapper<T> extends AbstractWrapper<T> {}

package com.baomidou.mybatisplus.core.conditions.update;
class UpdateWrapper<T> extends AbstractWrapper<T> {} class LambdaUpdateWrapper<T> extends AbstractWrapper<T> {}

package com.baomidou.mybatisplus.core.mapper;
interface BaseMapper<T> {
  T selectById(Object... parts); T selectOne(Object... parts);
  List<T> selectList(Object... parts); List<T> selectBatchIds(Object... parts);
  List<T> selectByIds(Object... parts); List<T> selectByMap(Object... parts);
  IPage<T> selectPage(Object... parts);
}

package com.baomidou.mybatisplus.extension.service;
interface IService<T> {
  T getById(Object... parts); T getOne(Object... parts);
  Optional<T> getOptById(Object... parts); Optional<T> getOneOpt(Object... parts);
  List<T> list(Object... parts); List<T> listByIds(Object... parts); List<T> listByMap(Object... parts);
  IPage<T> page(Object... parts);
  AbstractWrapper<T> query(); AbstractWrapper<T> lambdaQuery(); AbstractWrapper<T> lambdaUpdate();
}

package com.baomidou.mybatisplus.extension.service.impl;
class ServiceImpl<M, T> implements IService<T> { M baseMapper; M getBaseMapper(); }
