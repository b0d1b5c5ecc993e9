/** Finds the tests that calls define, in the styles of ScalaTest, MUnit, uTest, specs2 and ZIO Test. */
import type { LexicalScope, SyntaxNode } from 'spangraph/language';
import { stringContent } from './syntax.js';

const TEST_FUNCTION = /^(test\w*|it|they|describe|property|suite|scenario|Scenario|feature|Feature)$/;
const TEST_OPERATOR = /^(in|should|must|can|when|-|>>)$/;
const BODY = /^(block|colon_argument|case_block|arguments)$/;

function isString(node: SyntaxNode | undefined): boolean {
  return node?.type === 'string' || node?.type === 'interpolated_string_expression';
}

/** The title in `test("title")`, in `"title"`, or in `it should "title"`. */
function titleOf(head: SyntaxNode | undefined, isInfix: boolean): SyntaxNode | undefined {
  if (head?.type === 'call_expression') {
    const title = head.field('arguments')?.children[0];
    return TEST_FUNCTION.test(head.field('function')?.text ?? '') && isString(title) ? title : undefined;
  }
  const title = head?.type === 'infix_expression' ? head.field('right') : head;
  return isInfix && isString(title) ? title : undefined;
}

/** The scope of the last argument of a call or an operator: inside a new test, if that is what it defines. */
export function scopeOfTest(node: SyntaxNode, scope: LexicalScope): LexicalScope {
  if (!scope.file.isTest) return scope;
  const operator = node.field('operator');
  const body = node.children.at(-1);
  const title = titleOf(node.children[0], operator !== undefined);
  const isTest =
    !operator || operator.text === 'in' || (TEST_OPERATOR.test(operator.text) && BODY.test(body?.type ?? ''));
  return title && isTest ? scope.test(stringContent(title), { node, nameNode: title, body }) : scope;
}
