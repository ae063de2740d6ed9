package workload

// Float64 draws a fraction from 0 to 1. The generator's last step is a product, and the
// conversion keeps Go from fusing that product with a sum of the caller's on some processors.
func (d *draw) Float64() float64 { return float64(d.Rand.Float64()) }
