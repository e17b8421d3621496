// Each mistake that the runtime or the checker can find: its kind in the fault catalogue, why it is
// wrong, and how to fix it. The files in libraries/ have their own.
#pragma once

namespace cuda_kit {

struct Advice {
  const char *kind, *why, *fix;
};

// ---- Races -------------------------------------------------------------------------------------

constexpr Advice kNoBarrier = {
    "missing-barrier",
    "Nothing makes one thread wait for the other, so on a GPU either access can come first.",
    "Put __syncthreads() between the two accesses, where every thread of the block reaches it.\n"
    "  If they are in different iterations of a loop, put it at the end of the loop's body."};
constexpr Advice kNoWarpBarrier = {
    "missing-barrier",
    "Even the threads of one warp need not run in step, so either access can come first.",
    "Put __syncthreads() between the two accesses, or __syncwarp() if only one warp takes part.\n"
    "  If they are in different iterations of a loop, put it at the end of the loop's body."};
constexpr Advice kRaceInGlobalMemory = {
    kNoBarrier.kind, kNoBarrier.why,
    "If each thread should have elements of its own, check the index and any loop's stride.\n"
    "  If the kernel overwrites values that it still has to read, write to a second array.\n"
    "  If one thread passes a value to another thread of its block, put __syncthreads()\n"
    "  between the write and the read."};
constexpr Advice kAssignedAtomic = {
    "data-race", "An atomic stores the new value by itself, and returns the old value.",
    "Do not assign its result to the same element. Write only  atomicAdd(&total, 1);"};
constexpr Advice kLostUpdate = {
    "data-race",
    "Several threads write the same element, so one thread overwrites another thread's value.",
    "If each thread should have elements of its own, check the index and any loop's stride.\n"
    "  If the threads must share an element, use an atomic such as atomicAdd."};
constexpr Advice kBetweenBlocks = {
    "data-race",
    "Blocks run in any order, and __syncthreads() waits only for the threads of one block.",
    "If each thread should have elements of its own, check the index and any loop's stride.\n"
    "  Otherwise, write to a second array, or split the work into two launches.\n"
    "  If an atomic tells other blocks that data is ready, put __threadfence() before the atomic."};
constexpr Advice kStartInKernel = {
    "data-race",
    "Blocks run in any order, so another block's atomic can come before the plain write.",
    "Give the element its first value before the launch, with cudaMemset or cudaMemcpy."};
constexpr Advice kBlockFence = {
    "data-race", "__threadfence_block() makes a thread's writes visible only to its own block.",
    "Use __threadfence(), which makes them visible to all blocks."};
constexpr Advice kNoFenceAfterLock = {
    "data-race", "Without a fence, the accesses under a lock can happen before the lock is taken.",
    "Put __threadfence() after taking the lock, as well as before releasing it."};
constexpr Advice kBlockAtomic = {
    "data-race",
    "An atomic whose name ends in _block is atomic only among the threads of one block.",
    "Use the atomic without _block, such as atomicAdd in place of atomicAdd_block."};
constexpr Advice kBetweenStreams = {
    "data-race",
    "Nothing makes one stream wait for the other, so on a GPU either access can come first.",
    "If each stream should have a part of its own, check the offset in every copy and launch.\n"
    "  If not, put both operations in one stream, or use cudaEventRecord and cudaStreamWaitEvent."};
constexpr Advice kNoWait = {
    "missing-synchronize",
    "A launch or an asynchronous copy only queues the work. A GPU may do that work much later.",
    "Call cudaDeviceSynchronize or cudaStreamSynchronize before the host uses the memory."};
constexpr Advice kEventNotReady = {
    "missing-synchronize", "A GPU may not have reached the event yet, and then the call fails.",
    "Call cudaEventSynchronize on the later event first."};

// ---- Barriers ----------------------------------------------------------------------------------

constexpr Advice kDivergentBarrier = {
    "divergent-barrier",
    "Every thread of a block must reach the same barrier, such as __syncthreads().\n"
    "  Otherwise a GPU may hang, or may let some threads continue too early.",
    "Move the barrier out of the branch or loop, and keep only the work inside the condition."};
constexpr Advice kMissingLanes = {
    "divergent-barrier",
    "Every lane (thread of the warp) that the mask names must make the same call.",
    "Move the call out of the branch, or put only the lanes that take the branch in the mask."};

constexpr Advice kMissingBlocks = {
    "divergent-barrier", "Every thread of the grid must come to the grid's barrier.",
    "Move the barrier out of the branch, and let no block return before the barrier."};
constexpr Advice kNotCooperative = {
    "invalid-launch-configuration",
    "Only in a cooperative launch are all blocks sure to run at once.",
    "Launch the kernel with cudaLaunchCooperativeKernel."};
constexpr Advice kDeadlock = {
    "deadlock", "Most likely the thread waits for a value that no running thread will ever write.",
    "Check the value that the thread waits for. A kernel must not wait for the host, for\n"
    "  another kernel, or for more blocks than a GPU runs at once."};

// ---- Memory that nothing wrote -----------------------------------------------------------------

constexpr Advice kUnwrittenGlobal = {
    "uninitialised-read",
    "New device memory is uninitialised: it holds whatever was there before, not always 0.",
    "Fill the whole array before you read it, with cudaMemcpy, cudaMemset or a kernel."};
constexpr Advice kUnwrittenShared = {
    "uninitialised-read",
    "A block's shared memory starts uninitialised: it holds whatever was there before.",
    "If this element should hold data, compare the index of the read with the index of the write.\n"
    "  A thread past the end of the input must still store the value that other threads need\n"
    "  from it, such as 0 for a sum. A thread that has returned writes nothing."};
constexpr Advice kUnwrittenCounter = {
    kUnwrittenShared.kind, kUnwrittenShared.why,
    "An atomic changes the value that is there already, so a counter must start at 0.\n"
    "  Let the threads give every element its first value, and then call __syncthreads().\n"
    "  A thread that has returned writes nothing, so do that before any early return."};
constexpr Advice kUnwrittenResult = {
    "uninitialised-read",
    "No kernel or copy wrote that element, so the host gets an uninitialised value.",
    "Check that the grid and the index cover the whole array. Round the number of blocks up."};
constexpr Advice kWrongPitch = {
    "uninitialised-read",
    "Rows from cudaMallocPitch are padded. The pitch, not the width, is the step between rows.",
    "Pass the pitch to the kernel. It is in bytes, so row y starts at  (char *)array + y * pitch."};
constexpr Advice kPartlyWritten = {
    "uninitialised-read", "cudaMemset and cudaMemcpy count bytes, not elements.",
    "Check that each size is multiplied by sizeof, as in  n * sizeof(float)."};
constexpr Advice kAbsentLane = {
    "uninitialised-read",
    "That lane (thread of the warp) has ended or is not in the mask, so the value is undefined.\n"
    "  This is harmless if the value is not used.",
    "Keep all 32 lanes in the shuffle, and give lanes with no data a neutral value, such as 0."};

// ---- Addresses ---------------------------------------------------------------------------------

constexpr Advice kOutOfBounds = {
    "illegal-address",
    "The memory outside an array belongs to other data, or is not allocated at all.",
    "First check the bounds guard, such as  if (i < n).  Then check how the index is calculated.\n"
    "  Then check the array's size in bytes, which must be the number of elements times sizeof."};
constexpr Advice kOffsetInBytes = {
    "illegal-address", "A number that is added to a pointer counts elements, not bytes.",
    "A guess: the offset was multiplied by sizeof. Write  x + n,  not  x + n * sizeof(float)."};
constexpr Advice kOutsideShared = {
    "illegal-address",
    "Each block has a shared array of its own, and the index starts at 0 in every block.",
    "Index the array by threadIdx, not by the global index. Make it long enough for that index."};
constexpr Advice kShortShared = {
    "illegal-address", "The shared array is too short for this index.",
    "Compare its declared size with the largest index. Make the array longer, or fix the index or\n"
    "  the condition that should keep this thread out."};
constexpr Advice kBelowStart = {
    "illegal-address",
    "The index is negative. Either it steps back from the first element, or an int overflowed.",
    "Check how the index is calculated, and that the guard keeps this thread out at every edge.\n"
    "  In C, % of a negative number is negative or 0. Calculate large products in long long.\n"
    "  A plain char can be negative too. If a byte is an index, keep it in an unsigned char."};
constexpr Advice kWrappedIndex = {
    "illegal-address",
    "An index this large usually means that an int overflowed, or an unsigned went below 0.",
    "Calculate the index in size_t or long long, and check it against both ends of the array."};
constexpr Advice kShortDynamicShared = {
    "illegal-address", "extern __shared__ memory has only as many bytes as the launch asks for.",
    "Give the size in bytes, not elements, as <<<blocks, threads, bytes>>>."};
constexpr Advice kFreed = {
    "illegal-address", "After memory is freed, it may be reused for other data.",
    "Free the memory only after the last kernel, copy or read that uses it."};
constexpr Advice kHostPointer = {
    "illegal-address",
    "A GPU cannot use the host's (the CPU's) memory.\n"
    "  Copying a struct copies its pointers, but not the data that they point to.",
    "Copy the data to memory from cudaMalloc, and give the kernel the pointer to that copy."};
constexpr Advice kHostVariable = {
    "illegal-address", "A GPU cannot use the host's (the CPU's) variables.",
    "Pass a number to the kernel as an argument. Copy an array to memory from cudaMalloc."};
constexpr Advice kWildPointer = {
    "illegal-address", "The pointer is null or was never set, or the index is far too large.",
    "Check that the pointer comes from a cudaMalloc that succeeded.\n"
    "  Then check that the index is inside the array."};
constexpr Advice kConstantWrite = {
    "illegal-address", "A kernel can read __constant__ memory, but cannot write to it.",
    "Fill the variable from the host with cudaMemcpyToSymbol, or declare it __device__."};
constexpr Advice kMisaligned = {
    "misaligned-address",
    "A GPU can read or write N bytes at once only at an address that is a multiple of N.",
    "Start at an element whose address is such a multiple.\n"
    "  Handle the remaining elements at each end of the array one at a time."};
constexpr Advice kDevicePointerOnHost = {
    "device-pointer-on-host", "The host (the CPU) cannot read or write the GPU's memory directly.",
    "Copy the data with cudaMemcpy. To free device memory, use cudaFree."};
constexpr Advice kDeviceVariableOnHost = {
    "device-pointer-on-host",
    "In host code, that name means a separate placeholder variable, which no kernel sees.",
    "Write the variable with cudaMemcpyToSymbol, and read it with cudaMemcpyFromSymbol."};
constexpr Advice kHostMemory = {
    "segmentation-fault",
    "The host's own code went outside an array, or used a pointer that is null or freed.",
    "Check the index, and check that each size in bytes is multiplied by sizeof."};

// ---- Calls and launches ------------------------------------------------------------------------

constexpr Advice kBadLaunch = {
    "invalid-launch-configuration",
    "A GPU refuses such a launch, and the kernel does not run at all.",
    "Fix the numbers between <<< and >>>, and check cudaGetLastError() after every launch."};
constexpr Advice kEmptyGrid = {
    kBadLaunch.kind, kBadLaunch.why,
    "A grid needs at least one block. Round the number of blocks up, because / rounds down.\n"
    "  Skip the launch when there are no elements."};
constexpr Advice kTooMuchShared = {
    "compile-error",
    "nvcc refuses a kernel whose __shared__ variables have more than 48 KB together.",
    "Use smaller tiles. If you need more, use extern __shared__ and cudaFuncSetAttribute."};
constexpr Advice kNotLaunched = {"invalid-launch-configuration",
                                 "Only the host starts a kernel, and only with <<< and >>>.",
                                 "Launch it as name<<<blocks, threads>>>(...)."};
constexpr Advice kWrongDirection = {
    "invalid-copy", "The pointers do not match the direction of the copy, so nothing is copied.",
    "Compare the call with cudaMemcpy(to, from, bytes, direction). The destination comes first."};
constexpr Advice kLongCopy = {
    "invalid-copy", "A call that would run past the end of an array does nothing at all.",
    "Use the same size in bytes for the allocation and for this call: elements times sizeof."};
constexpr Advice kCopyOffsetInBytes = {"invalid-copy", kOffsetInBytes.why, kOffsetInBytes.fix};
constexpr Advice kCopyOfVariable = {
    "invalid-copy",
    "A copy takes the pointer itself. Only cudaMalloc takes the address of a pointer.",
    "If there is an & before the pointer, leave it out."};
constexpr Advice kNoSymbol = {
    "invalid-copy", "The symbol must be a __device__ or __constant__ variable itself.",
    "Write the variable's plain name, with no & and no quotes. A pointer to it does not work."};
constexpr Advice kHeapInCall = {"invalid-copy",
                                "Only kernels can use the memory that a kernel has allocated.",
                                "Let a kernel copy the data to memory from cudaMalloc."};
constexpr Advice kUnknownKernel = {
    "invalid-launch-configuration",
    "The CPU runtime must see the kernel's name in the cast to void *.",
    "Write the cast as  (void *)name,  in a .cu file."};
constexpr Advice kDuringCapture = {
    "failed-call", "Work in a capturing stream is only recorded, so nothing can wait for it.",
    "Move the call before cudaStreamBeginCapture or after cudaStreamEndCapture. To record a copy,\n"
    "  use cudaMemcpyAsync with the capturing stream."};
constexpr Advice kBadFree = {
    "invalid-free", "Memory must be freed only once, and by the call that matches its allocation.",
    "Pair cudaMalloc and cudaMallocManaged with cudaFree, cudaMallocHost with cudaFreeHost, and\n"
    "  malloc with free."};
constexpr Advice kFreeOfVariable = {
    "invalid-free",
    "This call takes the pointer itself. Only cudaMalloc takes the address of a pointer.",
    "If there is an & before the pointer, leave it out."};
constexpr Advice kFreesGivenArray = {
    "invalid-free", "The caller allocated this array, and still needs it after the call.",
    "Free only the memory that your own code has allocated."};
constexpr Advice kNoAddress = {
    "failed-call",
    "The call must change your pointer variable, so it needs that variable's address.",
    "Put & before the variable, as in  cudaMalloc(&d_x, bytes).  No cast is needed."};
constexpr Advice kNeverCreated = {
    "failed-call",
    "Declaring a cudaStream_t or a cudaEvent_t gives only an uninitialised variable.",
    "Call cudaStreamCreate(&stream) or cudaEventCreate(&event) for each one before its first use."};
constexpr Advice kDestroyed = {
    "failed-call", "A stream or an event cannot be used after it is destroyed.",
    "Destroy it only once, after its last use.\n"
    "  If your code already does so, check that this stream or event was created."};
constexpr Advice kUnusableHandle = {
    "failed-call",
    "Either the stream or the event is null because it was never created,\n"
    "  or the event has no recorded time yet.",
    "Call cudaStreamCreate or cudaEventCreate for each stream and event before you use it.\n"
    "  Record an event before you ask for its time."};
constexpr Advice kClearedError = {
    "failed-call",
    "cudaGetLastError returns an error only once, and then resets it to cudaSuccess.",
    "If you need the error again, call cudaGetLastError once and keep its result in a variable."};
constexpr Advice kPlannedFailure = {
    "failed-call", "The exercise's check made this copy fail, and the code ignored its result.",
    "Look at the result of every call before the next step."};
constexpr Advice kNoSuchDevice = {
    "invalid-device-ordinal",
    "There is no device with that number, so the call did nothing. Devices are numbered from 0.",
    "Use a number below the count from cudaGetDeviceCount, and check the result of every call."};
constexpr Advice kOutOfMemory = {"device-oom",
                                 "The memory could not be allocated, so the pointer is null.",
                                 "Ask for less memory, and check the result of every call."};
constexpr Advice kFailedCall = {
    "failed-call",
    "The call did nothing. A CUDA call reports a failure only in the result that it returns.",
    "Fix the call's arguments, and check the result of every call."};
constexpr Advice kAssertion = {
    "device-side-assert",
    "A check in the kernel failed. This ends the kernel, and every later CUDA call fails too.",
    "Find why the condition is false for that thread."};
constexpr Advice kDivisionByZero = {
    "cpu-runtime-finding",
    "That signal usually means that an integer was divided by 0, which has no result.",
    "Check that the divisor is not 0 before this line."};
constexpr Advice kCastOutOfRange = {
    "undefined-arithmetic",
    "C++ leaves the result undefined, and a GPU and a CPU give different results.",
    "Limit the number to the type's range first.\n"
    "  Or use __float2int_rz, which gives the nearest value that fits."};
constexpr Advice kShiftOutOfRange = {
    "undefined-arithmetic",
    "C++ leaves the result undefined, and a GPU and a CPU give different results.",
    "Shift by less than the width of the type. To shift by 32, use 64 bits, as in  1ULL << n."};
constexpr Advice kZeroDivisor = {
    "undefined-arithmetic",
    "A division by 0 has no result. A GPU continues with a meaningless value.",
    "Find which input makes the divisor 0, and handle that case before this line."};
constexpr Advice kEndless = {
    "endless-loop", "A right answer takes far less time, so this is most likely an endless loop.",
    "Check that the loop's variable changes in every iteration,\n"
    "  and that the loop's condition can become false."};
constexpr Advice kKernelOnly = {"compile-error",
                                "Only the threads of a kernel can wait for each other.",
                                "Move the call into a __global__ or __device__ function."};

// ---- Asynchronous copies in a kernel -----------------------------------------------------------

constexpr Advice kReadUnderWay = {
    "data-race",
    "The data is sure to have arrived only after the thread that started the copy has waited.",
    "Call __pipeline_commit(), and then __pipeline_wait_prior(N), which waits for all but the\n"
    "  newest N batches. If other threads read the data, put __syncthreads() after the wait."};
constexpr Advice kOverwrittenUnderWay = {
    "data-race",
    "An asynchronous copy may read and write at any time until its thread has waited for it.",
    "Check the index, and check which buffer each iteration uses.\n"
    "  If both are right, commit the copy and wait for it before this write.\n"
    "  If another thread writes, put __syncthreads() between the wait and the write."};
constexpr Advice kNoAsyncBarrier = {
    "missing-barrier",
    "An asynchronous copy may read and write at any time until its thread has waited for it.\n"
    "  That wait does not make the other threads wait.",
    "Put __syncthreads() after __pipeline_wait_prior, before other threads use the data.\n"
    "  Put another barrier after their last use of a buffer, before the next copy into it starts."};
constexpr Advice kAsyncSize = {
    "invalid-copy",
    "This call moves 4, 8 or 16 bytes, and sets the last zfill of those bytes to 0.",
    "Give the size and zfill in bytes, not elements. To move more, use several copies."};
constexpr Advice kAsyncSpaces = {
    "illegal-address", "This call can copy only from global memory to shared memory.",
    "Compare your call with __pipeline_memcpy_async(to, from, bytes).\n"
    "  The shared array comes first."};

// ---- No mistake of the program's ---------------------------------------------------------------

constexpr Advice kNotInstrumented = {
    "not-checked",
    "The compiler did not add the checker's calls to this kernel, so there is no verdict.",
    "Compile every .cu file for the checker, as make sanitize does. Use no -flto, and no\n"
    "  attribute that turns sanitizers off. If you do all this already, choose another HOST_CXX."};
constexpr Advice kTooLarge = {
    "too-large-to-check",
    "The checker needs four more bytes for each byte of data, and runs one thread at a time.",
    "Try a smaller size. Most mistakes show at a small size too:  make sanitize ARGS=1000"};

}  // namespace cuda_kit
