#include "securec.h"

#include <algorithm>
#include <cstdint>

namespace {

errno_t checkDestination(const void* dest, size_t destMax) {
  if (destMax == 0 || destMax > SECUREC_MEM_MAX_LEN) return ERANGE;
  return dest == nullptr ? EINVAL : EOK;
}

bool overlap(const void* left, const void* right, size_t bytes) {
  const auto a = reinterpret_cast<uintptr_t>(left);
  const auto b = reinterpret_cast<uintptr_t>(right);
  return a != b && std::max(a, b) - std::min(a, b) < bytes;
}

errno_t checkSource(const void* dest, size_t room, const void* src, size_t bytes, bool mayOverlap) {
  if (src == nullptr) return EINVAL_AND_RESET;
  if (bytes > room) return ERANGE_AND_RESET;
  return !mayOverlap && overlap(dest, src, bytes) ? EOVERLAP_AND_RESET : EOK;
}

errno_t copyBytes(void* dest, size_t destMax, const void* src, size_t count, bool mayOverlap) {
  if (const errno_t error = checkDestination(dest, destMax)) return error;
  if (const errno_t error = checkSource(dest, destMax, src, count, mayOverlap)) {
    memset(dest, 0, destMax);
    return error;
  }
  memmove(dest, src, count);
  return EOK;
}

errno_t copyText(char* dest, size_t destMax, const char* src, size_t count, bool append) {
  if (const errno_t error = checkDestination(dest, destMax)) return error;
  const size_t start = append ? strnlen(dest, destMax) : 0;
  const size_t length = src == nullptr ? 0 : strnlen(src, std::min(count, destMax));
  const errno_t error = start == destMax
                            ? EINVAL_AND_RESET
                            : checkSource(dest + start, destMax - start, src, length + 1, false);
  if (error != EOK) {
    dest[0] = '\0';
    return error;
  }
  memmove(dest + start, src, length);
  dest[start + length] = '\0';
  return EOK;
}

}  // namespace

errno_t memcpy_s(void* dest, size_t destMax, const void* src, size_t count) {
  return copyBytes(dest, destMax, src, count, false);
}

errno_t memmove_s(void* dest, size_t destMax, const void* src, size_t count) {
  return copyBytes(dest, destMax, src, count, true);
}

errno_t memset_s(void* dest, size_t destMax, int c, size_t count) {
  if (const errno_t error = checkDestination(dest, destMax)) return error;
  memset(dest, c, std::min(count, destMax));
  return count > destMax ? ERANGE_AND_RESET : EOK;
}

errno_t strcpy_s(char* dest, size_t destMax, const char* src) {
  return copyText(dest, destMax, src, SIZE_MAX, false);
}

errno_t strncpy_s(char* dest, size_t destMax, const char* src, size_t count) {
  return copyText(dest, destMax, src, count, false);
}

errno_t strcat_s(char* dest, size_t destMax, const char* src) {
  return copyText(dest, destMax, src, SIZE_MAX, true);
}

errno_t strncat_s(char* dest, size_t destMax, const char* src, size_t count) {
  return copyText(dest, destMax, src, count, true);
}

int vsnprintf_s(char* dest, size_t destMax, size_t count, const char* format, va_list arguments) {
  if (checkDestination(dest, destMax) != EOK) return -1;
  dest[0] = '\0';
  if (format == nullptr) return -1;
  const size_t longest = std::min(count, destMax - 1);
  const int length = vsnprintf(dest, longest + 1, format, arguments);
  return length >= 0 && static_cast<size_t>(length) <= longest ? length : -1;
}

int vsprintf_s(char* dest, size_t destMax, const char* format, va_list arguments) {
  const int length = vsnprintf_s(dest, destMax, destMax, format, arguments);
  if (length < 0 && checkDestination(dest, destMax) == EOK) dest[0] = '\0';
  return length;
}

int snprintf_s(char* dest, size_t destMax, size_t count, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsnprintf_s(dest, destMax, count, format, arguments);
  va_end(arguments);
  return length;
}

int sprintf_s(char* dest, size_t destMax, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsprintf_s(dest, destMax, format, arguments);
  va_end(arguments);
  return length;
}
