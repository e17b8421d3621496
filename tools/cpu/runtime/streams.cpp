// Streams and events. Work is done as it is issued, so there is never anything to wait for; the
// checker is told what a GPU would order.
#include <time.h>

#include <set>

#include "captures.h"
#include "runtime.h"

using namespace cuda_kit;

// Neither is ever freed, so that one used after it was destroyed is noticed.
struct CUstream_st {
  Timeline timeline;
  bool is_alive, is_blocking;
};

struct CUevent_st {
  Timeline timeline;
  bool is_alive, is_timed, is_recorded;
  double milliseconds;
};

namespace {

// The default stream waits for every stream that is not cudaStreamNonBlocking, and they for it.
constexpr Timeline kDefaultStream = {0}, kBlockingStreams = {0};

int stream_count = 0;
bool is_null_stream_per_thread = false;

bool is_built_in(cudaStream_t stream) {
  return stream == nullptr || stream == cudaStreamLegacy || stream == cudaStreamPerThread;
}

// Never destroyed, since a program's static objects use streams and events too.
template <class Handle>
std::set<Handle> &all_created() {
  static auto *handles = new std::set<Handle>;
  return *handles;
}

// Says why not. An uninitialised handle can point anywhere, so it is looked up before it is read.
template <class Handle>
bool is_alive(Handle handle, const char *what) {
  if (all_created<Handle>().count(handle) == 0) {
    say(kNeverCreated, "this call or launch is handed %s that was never created", what);
    return false;
  }
  if (!handle->is_alive)
    say(kDestroyed, "this call or launch is handed %s that was destroyed", what);
  return handle->is_alive;
}

bool is_valid(cudaStream_t stream) { return is_built_in(stream) || is_alive(stream, "a stream"); }
bool is_valid(cudaEvent_t event) { return event != nullptr && is_alive(event, "an event"); }
bool has_time(cudaEvent_t event) {
  return is_valid(event) && event->is_timed && event->is_recorded;
}

const Timeline &timeline_of(cudaStream_t stream) {
  if (is_legacy(stream)) return kDefaultStream;
  if (!is_built_in(stream)) return stream->timeline;
  thread_local const Timeline *per_thread = new Timeline{++stream_count};
  return *per_thread;
}

// Whatever is put into a stream comes after these.
const Timeline &enter(cudaStream_t stream) {
  const Timeline &timeline = timeline_of(stream);
  observer->on_order(kHost, timeline);
  if (is_legacy(stream)) {
    observer->on_order(kBlockingStreams, timeline);
  } else if (is_blocking(stream)) {
    observer->on_order(kDefaultStream, timeline);
  }
  return timeline;
}

void leave(cudaStream_t stream) {
  if (is_blocking(stream)) observer->on_order(timeline_of(stream), kBlockingStreams);
  observer->on_order(timeline_of(stream), kWholeDevice);
}

}  // namespace

namespace cuda_kit {

const Timeline kHost = {0}, kWholeDevice = {0};

cudaError_t check_stream(cudaStream_t stream) {
  BEGIN_CALL();
  return is_valid(stream) ? check_capture(stream) : fail(cudaErrorInvalidResourceHandle);
}

bool use_per_thread_streams() noexcept { return is_null_stream_per_thread = true; }

bool is_legacy(cudaStream_t stream) {
  return stream == cudaStreamLegacy || (stream == nullptr && !is_null_stream_per_thread);
}

bool is_blocking(cudaStream_t stream) { return is_built_in(stream) || stream->is_blocking; }

Work::Work(const char *name, cudaStream_t stream) {
  observer->on_work_begin(name, enter(stream));
  leave(stream);
}

Work::~Work() { close_pages(); }

}  // namespace cuda_kit

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  BEGIN_CALL();
  if (stream == nullptr || flags > cudaStreamNonBlocking) return fail(cudaErrorInvalidValue);
  *stream = new CUstream_st{{++stream_count}, true, flags != cudaStreamNonBlocking};
  all_created<cudaStream_t>().insert(*stream);
  observer->on_stream(true);
  return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
  BEGIN_IN_STREAM(stream);
  return reply(flags, is_blocking(stream) ? cudaStreamDefault : cudaStreamNonBlocking);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  BEGIN_CALL();
  if (is_built_in(stream) || !is_valid(stream)) return fail(cudaErrorInvalidResourceHandle);
  stream->is_alive = false;
  observer->on_stream(false);
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  BEGIN_IN_STREAM(stream);
  if (is_capturing(stream)) return refuse_in_any_capture(__func__);
  observer->on_order(enter(stream), kHost);
  return cudaSuccess;
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  BEGIN_IN_STREAM(stream);
  if (!is_valid(event)) return fail(cudaErrorInvalidResourceHandle);
  if (is_captured(event)) return capture_wait(stream, event);
  observer->on_order(event->timeline, enter(stream));
  leave(stream);
  return cudaSuccess;
}

// The function may well tell the host that the work is done, so it counts as a wait.
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  if (is_capturing(stream)) {
    return capture(stream, [=](cudaStream_t in) { return cudaLaunchHostFunc(in, function, data); });
  }
  const cudaError_t error = cudaStreamSynchronize(stream);
  if (error == cudaSuccess) function(data);
  return error;
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void *data,
                                  unsigned) {
  const cudaError_t error = cudaStreamSynchronize(stream);
  if (error == cudaSuccess) function(stream, cudaSuccess, data);
  return error;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  BEGIN_CALL();
  if (event == nullptr) return fail(cudaErrorInvalidValue);
  *event = new CUevent_st{{0}, true, (flags & cudaEventDisableTiming) == 0, false, 0};
  all_created<cudaEvent_t>().insert(*event);
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  BEGIN_CALL();
  if (!is_valid(event)) return fail(cudaErrorInvalidResourceHandle);
  event->is_alive = false;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  BEGIN_IN_STREAM(stream);
  if (!is_valid(event)) return fail(cudaErrorInvalidResourceHandle);
  forget_captured_recording(event);
  event->is_recorded = !is_capturing(stream);
  if (is_capturing(stream)) return capture_record(stream, event);
  observer->on_event_reset(event->timeline);
  observer->on_order(enter(stream), event->timeline);
  timespec now = {};
  clock_gettime(CLOCK_MONOTONIC, &now);
  event->milliseconds =
      1e3 * static_cast<double>(now.tv_sec) + 1e-6 * static_cast<double>(now.tv_nsec);
  return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  BEGIN_CALL();
  if (!is_valid(event)) return fail(cudaErrorInvalidResourceHandle);
  observer->on_order(event->timeline, kHost);
  return cudaSuccess;
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  if (milliseconds == nullptr) return fail(cudaErrorInvalidValue);
  BEGIN_CALL();
  if (!has_time(start) || !has_time(stop)) return fail(cudaErrorInvalidResourceHandle);
  observer->on_event_timed(start->timeline);
  observer->on_event_timed(stop->timeline);
  *milliseconds = static_cast<float>(stop->milliseconds - start->milliseconds);
  return cudaSuccess;
}
