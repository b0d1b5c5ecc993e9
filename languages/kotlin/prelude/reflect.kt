// The type of `Name::class`.
package kotlin.reflect

class KClass<T>(val java: Class<T>)
interface KType

fun <T> typeOf(): KType
