import { type Call, defineFramework, type Expr, group, mount, route, x } from 'spangraph/framework';

const MAPPING = /^(Get|Post|Put|Patch|Delete|Request)Mapping$/;
const CONTROLLER = /Controller$/;

/** Kotlin gives several paths as several arguments. */
function pathsOf(mapping: Call | undefined): Expr | undefined {
  return mapping?.argument('value', 'path') ?? (mapping && x.tuple(mapping.args));
}

/** Each type with mappings is a router. A controller serves its own and those that it inherits, below its path. */
export default defineFramework({
  name: 'spring',
  packages: ['org.springframework.web.bind', 'org.springframework.stereotype'],
  *extract(file) {
    const types = new Set(
      file.decorators.flatMap(({ name, decorates }) => {
        const isMethod = decorates?.kind === 'method' || decorates?.kind === 'function';
        if (!decorates || !(MAPPING.test(name) || CONTROLLER.test(name))) return [];
        return (isMethod ? file.ownerOf(decorates) : decorates) ?? [];
      }),
    );
    for (const type of types) {
      const annotations = file.decoratorsOf(type);
      // A Feign client is written like a controller, but asks instead of serving.
      if (annotations.some(({ name }) => name === 'FeignClient')) continue;
      const self = file.nameOf(type);
      const shared = annotations.find(({ name }) => name === 'RequestMapping');
      const isController = annotations.some(({ name }) => CONTROLLER.test(name));
      yield group({ at: type, self, prefix: pathsOf(shared) });
      if (isController || (shared && type.kind === 'class' && !/\babstract\b/.test(type.signature))) {
        yield mount({ at: type, child: self });
      }
      for (const call of file.decorators) {
        const verb = MAPPING.exec(call.name)?.[1];
        const handler = call.decorates;
        if (!verb || !handler || types.has(handler) || file.ownerOf(handler) !== type) continue;
        const method = verb === 'Request' ? (call.argument('method') ?? shared?.argument('method')) : verb;
        yield route({ at: call, router: self, method, path: pathsOf(call), handler });
      }
    }
  },
});
