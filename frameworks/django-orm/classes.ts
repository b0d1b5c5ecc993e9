/** The classes of a file, with what their bodies assign. */
import { type Call, type DeclarationDraft, type FrameworkFile, type SyntaxNode, Written } from 'spangraph/framework';

export interface Attribute {
  readonly name: string;
  readonly declaration: DeclarationDraft;
  readonly value: Written;
  /** The call that is its value. */
  readonly call: Call | undefined;
}

export interface ClassBody {
  readonly node: SyntaxNode;
  readonly declaration: DeclarationDraft;
  /** Its bases, as they are written. */
  readonly bases: string;
  readonly attributes: readonly Attribute[];
}

function attributesOf(node: SyntaxNode, file: FrameworkFile): Attribute[] {
  return (node.field('body')?.children ?? []).flatMap((statement) => {
    const assignment = statement.child('assignment');
    const right = assignment?.field('right');
    const declaration = file.declarationAt(assignment?.start ?? -1);
    if (!right || !declaration) return [];
    return { name: declaration.name, declaration, value: new Written(right), call: file.callAt(right) };
  });
}

export function classesOf(file: FrameworkFile): ClassBody[] {
  return (file.source.root?.descendants('class_definition') ?? []).flatMap((node) => {
    const declaration = file.declarationAt(node.field('name')?.start ?? -1);
    const bases = node.field('superclasses')?.text ?? '';
    return declaration ? { node, declaration, bases, attributes: attributesOf(node, file) } : [];
  });
}
