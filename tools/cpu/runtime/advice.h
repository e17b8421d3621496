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
    "Nothing makes one thread wait for the other, so on a GPU either can be first.",
    "Put __syncthreads() between the two, where every thread of the block reaches it.\n"
    "  In a loop they may be in different iterations: then it goes at the end of the loop's body."};
constexpr Advice kNoWarpBarrier = {
    "missing-barrier", "Even the threads of one warp need not run in step, so either can be first.",
    "Put __syncthreads() between the two, or __syncwarp() if only one warp takes part.\n"
    "  In a loop they may be in different iterations: then it goes at the end of the loop's body."};
constexpr Advice kRaceInGlobalMemory = {
    kNoBarrier.kind, kNoBarrier.why,
    "If each thread should have elements of its own, check the index and any loop's stride.\n"
    "  If the kernel overwrites values that it still has to read, write to a second array.\n"
    "  If one thread passes a value to another in its block, put __syncthreads() between the two."};
constexpr Advice kAssignedAtomic = {
    "data-race", "An atomic stores the new value by itself, and returns the old value.",
    "Do not assign its result to the same element. Write only  atomicAdd(&total, 1);"};
constexpr Advice kLostUpdate = {
    "data-race", "Several threads write the same element, so one overwrites another's work.",
    "If each should have elements of its own, check the index and any loop's stride.\n"
    "  If they must share one, use an atomic such as atomicAdd."};
constexpr Advice kBetweenBlocks = {
    "data-race",
    "Blocks run in any order, and __syncthreads() holds only the threads of one block.",
    "If each thread should have elements of its own, check the index and any loop's stride.\n"
    "  Use a second array or a second launch; if an atomic says \"done\", put __threadfence() "
    "before it."};
constexpr Advice kStartInKernel = {
    "data-race", "Blocks run in any order, so another's atomic can come before the plain write.",
    "Give it its first value before the launch, with cudaMemset or cudaMemcpy."};
constexpr Advice kBlockFence = {
    "data-race", "__threadfence_block() makes a thread's writes visible only to its own block.",
    "Use __threadfence(), which makes them visible to all blocks."};
constexpr Advice kNoFenceAfterLock = {
    "data-race", "Without a fence, the accesses under a lock can happen before the lock is taken.",
    "Put __threadfence() after taking the lock, as well as before releasing it."};
constexpr Advice kBlockAtomic = {
    "data-race",
    "An atomic whose name ends in _block is atomic only among the threads of one block.",
    "Leave out _block, as in atomicAdd."};
constexpr Advice kBetweenStreams = {
    "data-race", "Nothing orders these two streams, so on a GPU either can be first.",
    "If each should have a part of its own, check the offset in every copy and launch.\n"
    "  If not, put both in one stream, or use cudaEventRecord and cudaStreamWaitEvent."};
constexpr Advice kNoWait = {
    "missing-synchronize",
    "A launch or an asynchronous copy only asks for the work, which a GPU may do much later.",
    "Call cudaDeviceSynchronize or cudaStreamSynchronize before the host uses the memory."};
constexpr Advice kEventNotReady = {
    "missing-synchronize", "A GPU may not have reached the event yet, and then the call fails.",
    "Call cudaEventSynchronize on the later event first."};

// ---- Barriers ----------------------------------------------------------------------------------

constexpr Advice kDivergentBarrier = {
    "divergent-barrier",
    "Every thread of a block must come to the same barrier, or a GPU may hang or let some through.",
    "Move the barrier out of the branch or loop, and keep only the work inside the condition."};
constexpr Advice kMissingLanes = {
    "divergent-barrier", "Every lane that the mask names must make the same call.",
    "Move the call out of the branch, or name only the lanes that take it."};

constexpr Advice kMissingBlocks = {
    "divergent-barrier", "Every thread of the grid must come to the grid's barrier.",
    "Move the barrier out of the branch, and let no block return above it."};
constexpr Advice kNotCooperative = {
    "invalid-launch-configuration",
    "Only in a cooperative launch are all blocks sure to run at once.",
    "Launch the kernel with cudaLaunchCooperativeKernel."};
constexpr Advice kDeadlock = {
    "deadlock", "Most likely it waits for a value that no running thread will ever write.",
    "Check the value that it waits for. Do not wait for the host, for another kernel, or for more\n"
    "  blocks than a GPU runs at once."};

// ---- Memory that nothing wrote -----------------------------------------------------------------

constexpr Advice kUnwrittenGlobal = {
    "uninitialised-read", "Fresh device memory holds whatever was there before, and not always 0.",
    "Fill all of it first, with cudaMemcpy, cudaMemset or a kernel."};
constexpr Advice kUnwrittenShared = {
    "uninitialised-read", "A block's shared memory starts with whatever was there before.",
    "If it should hold data, compare the index that reads with the one that writes.\n"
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
    "Check that the grid and its index cover the array. Round the number of blocks up."};
constexpr Advice kWrongPitch = {
    "uninitialised-read",
    "Rows from cudaMallocPitch are padded: they start a pitch apart, and not a width apart.",
    "Hand the kernel the pitch, which is in bytes, and find row y at  (char *)array + y * pitch."};
constexpr Advice kPartlyWritten = {"uninitialised-read",
                                   "cudaMemset and cudaMemcpy count bytes, not elements.",
                                   "Check that each size has its sizeof."};
constexpr Advice kAbsentLane = {
    "uninitialised-read",
    "That lane has ended or is not in the mask, so the value is undefined. That is harmless if it "
    "is not used.",
    "Keep all 32 lanes in the shuffle, and give the spare ones a neutral value, such as 0."};

// ---- Addresses ---------------------------------------------------------------------------------

constexpr Advice kOutOfBounds = {
    "illegal-address", "What lies outside an array belongs to something else, or to nothing.",
    "Check the bounds guard, such as  if (i < n),  then how the index is worked out, and then\n"
    "  the array's size: in bytes, that is elements times sizeof."};
constexpr Advice kOffsetInBytes = {
    "illegal-address", "A number that is added to a pointer counts elements, not bytes.",
    "A guess: the offset was multiplied by sizeof. Write  x + n,  not  x + n * sizeof(float)."};
constexpr Advice kOutsideShared = {
    "illegal-address", "Each block has a shared array of its own, whose index starts again at 0.",
    "Index it by threadIdx, not by the global index, and make it as long as that index goes."};
constexpr Advice kShortShared = {
    "illegal-address", "The shared array is too short for this index.",
    "Compare its declared size with the largest index. Make the array longer, or fix the index or\n"
    "  the condition that should keep this thread out."};
constexpr Advice kBelowStart = {
    "illegal-address",
    "The index is negative: it steps back from the first element, or an int overflowed.",
    "Check how it is worked out, and that the guard keeps this thread out, in each direction.\n"
    "  In C, % of a negative number is negative or 0. Work out large products in long long.\n"
    "  A plain char can be negative too, so keep a byte that is an index in an unsigned char."};
constexpr Advice kWrappedIndex = {
    "illegal-address",
    "An index this far out has usually overflowed an int, or gone below 0 as an unsigned.",
    "Work it out in size_t or long long, and check it against both ends of the array."};
constexpr Advice kShortDynamicShared = {
    "illegal-address", "extern __shared__ memory has only as many bytes as the launch asks for.",
    "Give the size in bytes, not elements, as <<<blocks, threads, bytes>>>."};
constexpr Advice kFreed = {"illegal-address",
                           "Once memory is freed, it may be given to something else.",
                           "Free it after the last kernel, copy or read that uses it."};
constexpr Advice kHostPointer = {
    "illegal-address",
    "A GPU cannot reach the host's memory, and copying a struct copies only its pointers.",
    "Copy the data to memory from cudaMalloc, and hand the kernel that pointer."};
constexpr Advice kHostVariable = {
    "illegal-address", "A GPU cannot reach the host's variables.",
    "Hand the kernel a number as an argument, and copy an array to memory from cudaMalloc."};
constexpr Advice kWildPointer = {
    "illegal-address", "The pointer is null or was never set, or the index is far too large.",
    "Check that the pointer comes from a cudaMalloc that succeeded, and the index against its "
    "size."};
constexpr Advice kConstantWrite = {"illegal-address", "A kernel can only read __constant__ memory.",
                                   "Fill it from the host, or declare it __device__."};
constexpr Advice kMisaligned = {
    "misaligned-address", "A GPU reads or writes N bytes at once only at a multiple of N.",
    "Start at an element that is such a multiple, and take the odd ones at the ends one by one."};
constexpr Advice kDevicePointerOnHost = {
    "device-pointer-on-host", "The host cannot reach the GPU's memory.",
    "Copy the data with cudaMemcpy, and free it with cudaFree."};
constexpr Advice kDeviceVariableOnHost = {
    "device-pointer-on-host", "Under that name the host has only a stand-in, which no kernel sees.",
    "Use cudaMemcpyToSymbol and cudaMemcpyFromSymbol."};
constexpr Advice kHostMemory = {
    "segmentation-fault",
    "The host's own code went outside an array, or used a pointer that is null or freed.",
    "Check the index, and that each size in bytes has its sizeof."};

// ---- Calls and launches ------------------------------------------------------------------------

constexpr Advice kBadLaunch = {
    "invalid-launch-configuration",
    "A GPU refuses such a launch, and the kernel does not run at all.",
    "Fix the numbers between <<< and >>>, and check cudaGetLastError() after every launch."};
constexpr Advice kEmptyGrid = {
    kBadLaunch.kind, kBadLaunch.why,
    "A grid needs at least one block. Round the number of blocks up, because / rounds down, and\n"
    "  leave the launch out when there are no elements."};
constexpr Advice kTooMuchShared = {
    "compile-error",
    "nvcc refuses a kernel whose __shared__ variables have more than 48 KB together.",
    "Use smaller tiles. For more, use extern __shared__ and cudaFuncSetAttribute."};
constexpr Advice kNotLaunched = {"invalid-launch-configuration",
                                 "Only the host starts a kernel, and only with <<< and >>>.",
                                 "Launch it as name<<<blocks, threads>>>(...)."};
constexpr Advice kWrongDirection = {
    "invalid-copy", "The pointers do not suit the direction, so nothing is copied.",
    "Check them against cudaMemcpy(to, from, bytes, direction): the destination comes first."};
constexpr Advice kLongCopy = {"invalid-copy",
                              "A call that would run past the end of an array does nothing at all.",
                              "Give both the same size in bytes: elements times sizeof."};
constexpr Advice kCopyOffsetInBytes = {"invalid-copy", kOffsetInBytes.why, kOffsetInBytes.fix};
constexpr Advice kCopyOfVariable = {
    "invalid-copy", "A copy takes the pointer itself. Only cudaMalloc takes the address of one.",
    "If there is an & before the pointer, leave it out."};
constexpr Advice kNoSymbol = {"invalid-copy",
                              "A symbol is a __device__ or __constant__ variable itself.",
                              "Name the variable with no &, no quotes and no pointer."};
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
    "invalid-free", "Memory is freed once, by the call that belongs to the one that gave it.",
    "Pair cudaMalloc and cudaMallocManaged with cudaFree, cudaMallocHost with cudaFreeHost, and\n"
    "  malloc with free."};
constexpr Advice kFreeOfVariable = {
    "invalid-free", "This call takes the pointer itself. Only cudaMalloc takes the address of one.",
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
    "Destroy it once, after its last use. If you did, check that this variable was created."};
constexpr Advice kUnusableHandle = {
    "failed-call",
    "The stream or the event is null because it was never created, or the event has no time yet.",
    "Call cudaStreamCreate or cudaEventCreate for each one first. Record an event before timing "
    "it."};
constexpr Advice kClearedError = {
    "failed-call",
    "cudaGetLastError returns an error only once, and then resets it to cudaSuccess.",
    "If you need the error again, call cudaGetLastError once and keep its result in a variable."};
constexpr Advice kPlannedFailure = {
    "failed-call", "The exercise's check made this copy fail, and the code ignored its result.",
    "Look at the result of every call before the next step."};
constexpr Advice kNoSuchDevice = {
    "invalid-device-ordinal", "Devices are numbered from 0, and the call did nothing.",
    "Choose from what cudaGetDeviceCount gives, and check the result of every call."};
constexpr Advice kOutOfMemory = {"device-oom", "The memory was not given, so the pointer is null.",
                                 "Ask for less, and check the result of every call."};
constexpr Advice kFailedCall = {"failed-call",
                                "The call did nothing, and a CUDA call says so only in its result.",
                                "Fix its arguments, and check the result of every call."};
constexpr Advice kAssertion = {"device-side-assert",
                               "The kernel's own check failed, which ends it and every later call.",
                               "Find why the condition is false for that thread."};
constexpr Advice kDivisionByZero = {
    "cpu-runtime-finding",
    "That signal as a rule means an integer divided by 0, which has no result.",
    "Check the divisor before this line."};
constexpr Advice kCastOutOfRange = {
    "undefined-arithmetic",
    "C++ leaves the result undefined, and a GPU and a CPU give different ones.",
    "Clamp the number first, or use __float2int_rz, which gives the nearest value that fits."};
constexpr Advice kShiftOutOfRange = {
    "undefined-arithmetic",
    "C++ leaves the result undefined, and a GPU and a CPU give different ones.",
    "Shift by less than the width of the type. To shift by 32, use 64 bits, as in  1ULL << n."};
constexpr Advice kZeroDivisor = {
    "undefined-arithmetic", "There is no result. A GPU goes on with a value that means nothing.",
    "Find which input makes the divisor 0, and handle that case before this line."};
constexpr Advice kEndless = {
    "endless-loop", "A right answer takes far less, so this is most likely an endless loop.",
    "Check that the loop's variable changes in every round, and that its condition can turn "
    "false."};
constexpr Advice kKernelOnly = {"compile-error",
                                "Only the threads of a kernel can wait for each other.",
                                "Call it from a __global__ or __device__ function."};

// ---- Asynchronous copies in a kernel -----------------------------------------------------------

constexpr Advice kReadUnderWay = {
    "data-race", "A copy is sure to have arrived only once the thread that started it has waited.",
    "Commit it, then call __pipeline_wait_prior(N), which leaves the newest N batches under way.\n"
    "  If other threads read it, put __syncthreads() after the wait."};
constexpr Advice kOverwrittenUnderWay = {
    "data-race", "A copy reads and writes at any time from its start to the wait for it.",
    "Check the index, and which buffer each iteration uses. If both are right, commit the copy "
    "and\n"
    "  wait for it first; if another thread writes, put __syncthreads() between the two."};
constexpr Advice kNoAsyncBarrier = {
    "missing-barrier",
    "A copy reads and writes at any time from its start to the wait, which holds only one thread.",
    "Put __syncthreads() after __pipeline_wait_prior, before other threads use the data;\n"
    "  and one after their last use of a buffer, before the next copy into it starts."};
constexpr Advice kAsyncSize = {
    "invalid-copy", "One such copy moves 4, 8 or 16 bytes, of which the last zfill become 0.",
    "Give both in bytes, not elements, and move more with several copies."};
constexpr Advice kAsyncSpaces = {
    "illegal-address", "Such a copy goes only from global memory to shared memory.",
    "Check it against __pipeline_memcpy_async(to, from, bytes): the shared array comes first."};

// ---- No mistake of the program's ---------------------------------------------------------------

constexpr Advice kNotInstrumented = {
    "not-checked", "The compiler put none of the checker's calls into it, so there is no verdict.",
    "Compile every .cu file for the checker, with no -flto and no attribute that turns sanitizers\n"
    "  off. If that is so already, choose another HOST_CXX."};
constexpr Advice kTooLarge = {
    "too-large-to-check",
    "The checker keeps four bytes of notes for each byte, and runs one thread at a time.",
    "Try a smaller size, which shows most mistakes as well:  make sanitize ARGS=1000"};

}  // namespace cuda_kit
