/** The names that Ruby itself provides. */
import { wordSet } from 'spangraph/plugin';

/** What every object or every class answers to. */
export const UNIVERSAL_METHODS = wordSet(`
  Array Float Hash Integer Rational String __dir__ __method__ __send__ abort allocate ancestors at_exit attr_accessor
  attr_reader attr_writer autoload binding block_given? caller catch class class_eval class_exec class_variable_get
  class_variable_set clone const_defined? const_get const_set constants define_method define_singleton_method display
  dup enum_for eql? equal? eval exec exit extend fail fork format freeze frozen? gem gets hash include include?
  initialize initialize_clone initialize_copy initialize_dup inspect
  instance_eval instance_exec instance_method instance_methods instance_of?
  instance_variable_defined? instance_variable_get instance_variable_set instance_variables is_a? itself kind_of?
  lambda load loop method method_defined? method_missing methods module_eval name nil? object_id open p pp prepend
  print printf private private_class_method private_constant proc protected public public_send puts raise rand
  remove_const remove_instance_variable remove_method require require_relative respond_to? respond_to_missing? send
  singleton_class sleep spawn sprintf subclasses superclass system tap then throw to_enum to_s trap undef_method warn
  extended included inherited prepended
`);

export const CORE_CONSTANTS = wordSet(`
  ARGF ARGV Array BasicObject Binding Class Comparable Complex Data Dir ENV Encoding Enumerable Enumerator Errno
  Exception FalseClass Fiber File Float GC Gem Hash IO Integer Interrupt Kernel Marshal MatchData Math Method Module
  Mutex NilClass Numeric Object ObjectSpace Proc Process Queue Random Range Rational Regexp STDERR STDIN STDOUT Set
  Signal String Struct Symbol SystemExit Thread Time TrueClass Warning
`);

/** As `require` names them. A library's main constant is its name in another case. */
export const STANDARD_LIBRARIES = wordSet(`
  base64 benchmark bigdecimal cgi csv date delegate digest english erb etc fileutils find forwardable io ipaddr json
  logger monitor net open3 openssl optparse ostruct pathname pp psych rbconfig securerandom set shellwords singleton
  socket stringio strscan tempfile time timeout tmpdir uri weakref yaml zlib
`);
