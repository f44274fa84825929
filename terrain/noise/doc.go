// Package noise is the 3D gradient noise from which the terrain's layers are made, over batches of points.
//
// Every processor and SIMD path gives the same bits, and a point's value does not depend on the batch that holds it.
// The arithmetic is described in internal/base/kernel/gen/noise.go, and internal/engine/layer sums octaves into layers.
package noise
