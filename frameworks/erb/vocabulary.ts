import { type Expr, Space, x } from 'spangraph/framework';

/** The methods of all helper modules, and those that controllers offer with `helper_method`. */
export const HELPERS = 'rails:helpers';
/** Two variables that no template can spell: whose instance variables it sees, and whose methods. */
export const CONTROLLER = '<controller>';
export const COMPONENT = '<component>';
/** The operation (local, reader of it, ...methods): the reader if the local is passed, else the first of the methods. */
export const NAME = 'erb.name';
/** The operation (passed, record): the local that a partial is named for, given the class of that name. */
export const RECORD = 'erb.record';

/** `stories/_form` for `app/views/stories/_form.html.erb`. Outside `views`, it is the whole path without extensions. */
export function templateNameOf(path: string): string {
  return path.replace(/^(.*\/)?views\//, '').replace(/\.[^/]*$/, '');
}

export function instanceOfClass(name: string): Expr {
  return x.instance(x.name(name, Space.Type, [x.scope('ruby')]));
}
