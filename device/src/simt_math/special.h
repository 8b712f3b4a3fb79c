// The error, gamma and Bessel functions, on the terms of elementary.h.
#pragma once

namespace foothill::device::special {

double erf(double x);
double erfc(double x);
/// e^(x^2) erfc(x)
double scaledErfc(double x);
double inverseErf(double y);
double inverseErfc(double y);

/// Of the magnitude.
double logGamma(float x);
double gamma(float x);

/// `order` is 0 or 1.
double besselI(int order, float x);
/// These give NaN for a negative order.
double besselJ(int order, float x);
double besselY(int order, float x);

}  // namespace foothill::device::special
