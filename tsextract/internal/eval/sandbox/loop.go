package sandbox

import (
	"reflect"
	"slices"
	"sort"
	"time"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// maxTasks ends a run in which timers keep setting timers.
const maxTasks = 2000

// An eventLoop runs timers in order without waiting for them. goja runs promise jobs by itself.
type eventLoop struct {
	elapsed  time.Duration
	tasks    []*Task // by due time
	finished int
	rejected []*goja.Promise // and not handled so far
}

// A Task is something scheduled.
type Task struct {
	due time.Duration
	run func()
}

// Cancel keeps a task from running.
func (r *Realm) Cancel(task *Task) {
	tasks := r.loop.tasks
	for i := r.loop.firstAfter(task.due) - 1; i >= 0 && tasks[i].due == task.due; i-- {
		if tasks[i] == task {
			r.loop.tasks = slices.Delete(tasks, i, i+1)
			return
		}
	}
}

// firstAfter returns the index of the first task that is due later.
func (l *eventLoop) firstAfter(due time.Duration) int {
	return sort.Search(len(l.tasks), func(i int) bool { return l.tasks[i].due > due })
}

// now advances a little at each reading, so that code which spins on the clock comes to an end.
func (r *Realm) now() time.Time {
	if r.trial != nil {
		r.trial.UsedClock = true
	}
	r.loop.elapsed += 10 * time.Microsecond
	return epoch.Add(r.loop.elapsed)
}

func (r *Realm) trackRejection(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	if l := &r.loop; operation == goja.PromiseRejectionReject {
		l.rejected = append(l.rejected, promise)
		r.noteRaised(promise.Result())
	} else if i := slices.Index(l.rejected, promise); i >= 0 {
		l.rejected = slices.Delete(l.rejected, i, i+1)
	}
}

// Schedule calls a function once the simulated clock has advanced by delay.
func (r *Realm) Schedule(delay time.Duration, function goja.Value, arguments ...goja.Value) *Task {
	task := &Task{due: r.loop.elapsed + delay, run: func() { r.Call(function, goja.Undefined(), arguments...) }}
	r.loop.tasks = slices.Insert(r.loop.tasks, r.loop.firstAfter(task.due), task)
	return task
}

// step runs the next task, and reports whether there was one.
func (r *Realm) step() bool {
	if len(r.loop.tasks) == 0 || r.loop.finished >= maxTasks || r.Failure != nil {
		return false
	}
	task := r.loop.tasks[0]
	r.loop.tasks = r.loop.tasks[1:]
	r.loop.elapsed = max(r.loop.elapsed, task.due)
	r.loop.finished++
	task.run()
	if r.Program.Tolerant && r.Failure != nil && r.Failure.Cause != model.LimitReached && (r.stepLimit == 0 || r.steps <= r.stepLimit) {
		r.Failure = nil // one timer's failure does not stop the others
	}
	return true
}

// Await runs tasks until a promise settles, and returns its value; any other value is returned as it
// is. The result is nil when the promise is rejected, which fails the run, or never settles.
func (r *Realm) Await(value goja.Value) goja.Value {
	promise := AsPromise(value)
	if promise == nil {
		return value
	}
	for promise.State() == goja.PromiseStatePending {
		if !r.step() {
			return nil
		}
	}
	if promise.State() == goja.PromiseStateRejected {
		r.threw(promise.Result())
		return nil
	}
	return promise.Result()
}

// Drain runs the tasks that are left. A rejection that nothing handled then fails the run, as in Node.
func (r *Realm) Drain() {
	for r.step() {
	}
	r.CheckRejections()
}

// Settle runs some of the tasks that are left, and drops the rest.
func (r *Realm) Settle(tasks int) {
	r.loop.finished = maxTasks - tasks
	for r.step() {
	}
	r.loop.tasks, r.loop.finished = nil, 0
}

// CheckRejections fails the run if a promise was rejected and nothing has handled that.
func (r *Realm) CheckRejections() {
	if len(r.loop.rejected) > 0 && !r.Program.Tolerant {
		r.threw(r.loop.rejected[0].Result())
	}
}

// Advance runs the tasks that fall due within some time, and leaves those that come later.
func (r *Realm) Advance(by time.Duration) {
	for end := r.loop.elapsed + by; len(r.loop.tasks) > 0 && r.loop.tasks[0].due <= end; {
		if !r.step() {
			return
		}
	}
}

// Resolved returns a promise for what a function returns or throws.
func (r *Realm) Resolved(compute func() goja.Value) goja.Value {
	promise, resolve, reject := r.VM.NewPromise()
	var result goja.Value
	if exception := r.VM.Try(func() { result = compute() }); exception != nil {
		r.Must(nil, reject(exception.Value()))
	} else {
		r.Must(nil, resolve(result))
	}
	return r.VM.ToValue(promise)
}

// AsPromise returns a value as a promise, or nil.
func AsPromise(value goja.Value) *goja.Promise {
	if object, ok := value.(*goja.Object); ok && object.ExportType() == promiseType {
		return object.Export().(*goja.Promise)
	}
	return nil
}

var promiseType = reflect.TypeFor[*goja.Promise]()

// Thenable returns what to call "then" on. An unknown value has no such member, or awaiting it would never
// end. Given a function it acts as a promise, and otherwise as a builder: createWorkflow().then(step).
func (r *Realm) Thenable(call goja.FunctionCall) goja.Value {
	value := call.Argument(0)
	if !r.IsUnknown(value) || call.Argument(1).String() != "then" {
		return value
	}
	return r.NewObject(Members{"then": func(call goja.FunctionCall) goja.Value {
		r.use("then")
		if r.IsUnknown(call.Argument(0)) {
			return value
		}
		promise := r.Resolved(func() goja.Value { return value })
		then, _ := goja.AssertFunction(r.Get(promise, "then"))
		return r.Must(then(promise, call.Arguments...))
	}})
}
