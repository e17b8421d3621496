// What the rewriter's output calls to tell the runtime of a variable, its name and its type.
#pragma once

#include <stddef.h>

#include <type_traits>

namespace cuda_kit {

// What the runtime knows of an array's name and type. Without a type, `element_bytes` is 0.
struct Label {
  const char *name;
  unsigned element_bytes, alignment;
  bool is_struct;
  unsigned rank, columns;  // How many [] follow the name, and the size of the second.
};

template <class Array, class Element = typename std::remove_all_extents<Array>::type>
constexpr Label label_of(const char *name) {
  return {name,
          sizeof(Element),
          alignof(Element),
          !std::is_scalar<Element>::value,
          std::rank<Array>::value,
          std::extent<Array, 1>::value};
}

// Comes just before a cudaMalloc or a variant of it. The pointer gives only its type, if it has a
// size.
void label_next_allocation(const Label &label);
template <class T, class = typename std::enable_if<!std::is_void<T>::value>::type,
          size_t = sizeof(T)>
void label(const char *name, T **) {
  label_next_allocation(label_of<T[1]>(name));
}
inline void label(const char *name, const volatile void *) {
  label_next_allocation({name, 0, 0, false, 1, 0});
}

// Comes just before a cudaMalloc((void **)name, ...) that has no &. That is right if `name` points
// to a pointer, or to raw bytes or an integer that can hold a pointer.
void note_missing_address(const char *name);
template <class Pointer>
void require_address(const char *name) {
  using Plain = typename std::decay<Pointer>::type;
  using Target = typename std::remove_pointer<Plain>::type;
  using Number = typename std::conditional<std::is_arithmetic<Target>::value, Target, char>::type;
  const bool can_hold_pointer =
      std::is_integral<Number>::value && (sizeof(Number) == 1 || sizeof(Number) >= sizeof(void *));
  if (std::is_pointer<Plain>::value && !can_hold_pointer) note_missing_address(name);
}

enum class Space { kDevice, kConstant, kManaged, kShared };
void add_variable(const volatile void *variable, size_t bytes, Space space, Label label);

// Stands beside a variable that is declared outside functions, and round each use of a template.
template <class T>
T &variable(T &it, Space space, const char *name) {
  add_variable(&reinterpret_cast<const volatile char &>(it), sizeof it, space, label_of<T>(name));
  return it;
}

// Stands beside a __shared__ variable, and makes it part of the running kernel's shared memory.
struct StaticShared {
  Label label;
  unsigned long long launch;  // The number of the last one that used it.
  void use(const volatile void *variable, size_t bytes);
};

extern char dynamic_shared[];
void label_dynamic_shared(const Label &label);

struct DynamicShared {
  const char *name;
  template <class T>
  operator T *() const {
#ifdef CUDA_KIT_CHECKED
    label_dynamic_shared(label_of<T[1]>(name));
#endif
    return reinterpret_cast<T *>(dynamic_shared);
  }
};

}  // namespace cuda_kit
