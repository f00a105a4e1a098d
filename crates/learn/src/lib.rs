//! Levenberg-Marquardt, the Mahalanobis classifier and their metrics
