//go:build cgo

package render

import "example.com/planetview/render/internal/gpu"

// renderTargets is the set of framebuffers that one image needs.
type renderTargets struct {
	gbuffer, skyView, lakes, rivers, clouds, cloudShadows, background, reflected, color *gpu.Target
}

func newRenderTargets() renderTargets {
	return renderTargets{
		gbuffer:      gpu.NewTarget(gpu.Nearest, gpu.RGBA32UI, gpu.RGBA32UI, gpu.Depth),
		skyView:      gpu.NewTarget(gpu.Linear, gpu.RGBA32F),
		lakes:        gpu.NewTarget(gpu.Nearest, gpu.R32F),
		rivers:       gpu.NewTarget(gpu.Nearest, gpu.RGBA16F, gpu.RGBA16F, gpu.Depth),
		clouds:       gpu.NewTarget(gpu.Linear, gpu.RGBA32F, gpu.R32F, gpu.Depth),
		cloudShadows: gpu.NewTarget(gpu.Linear, gpu.R8),
		background:   gpu.NewTarget(gpu.Nearest, gpu.RGBA16F, gpu.Depth),
		reflected:    gpu.NewTarget(gpu.Nearest, gpu.RGBA8),
		color:        gpu.NewTarget(gpu.Linear, gpu.RGBA8, gpu.Depth),
	}
}

func (c *renderTargets) all() []*gpu.Target {
	return []*gpu.Target{c.gbuffer, c.skyView, c.lakes, c.rivers, c.clouds, c.cloudShadows, c.background, c.reflected, c.color}
}
