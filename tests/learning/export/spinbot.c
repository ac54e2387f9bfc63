/* A second opinion on exported spinbot controllers, sharing nothing with the engines: forces and not impulses,
   the world's frame, doubles, smoothed Coulomb friction and a step of 50 µs. Prints the share that succeed. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "skidpad_genome.h"

#define STEP 5e-5
#define PERIOD 400 /* steps */
#define RADIUS 0.05
enum { EPISODES = 200 };

static double between(double low, double high) { return low + (high - low) * drand48(); }
static double bell(void) { return sqrt(-2 * log(1 - drand48())) * cos(2 * M_PI * drand48()); }

static int episode(void) {
    double mass = 0.15 * between(0.85, 1.15), inertia = mass * RADIUS * RADIUS / 2, top = between(1.5, 2.5);
    double drive_grip = between(0.63, 1.17), free_grip = between(0.17, 0.33), load = mass * 9.81 / 3;
    double ambient = between(3, 30), lamp = between(70, 140), lag = between(0, 0.05), noise = between(0, 8);
    double bearing = between(0, 2 * M_PI), distance = between(0.8, 1.2);
    double x = distance * cos(bearing), y = distance * sin(bearing), vx = 0, vy = 0, angle = 0, spin = 0, rim = 0;
    double px[3], py[3], ax[3], ay[3], cell[3], level[3], duty = 0;
    int delay = between(0, 0.04) / STEP;
    static int16_t commands[1500];
    skidpad_state state;
    skidpad_reset(&state);
    for (int k = 0; k < 3; k++) {
        px[k] = RADIUS * cos(k * 2 * M_PI / 3), py[k] = RADIUS * sin(k * 2 * M_PI / 3);
        ax[k] = (px[k] + 0.045) / hypot(px[k] + 0.045, py[k]), ay[k] = py[k] / hypot(px[k] + 0.045, py[k]);
        cell[k] = 14000 * between(0.8, 1.2);
    }
    for (int step = 0; step < 1500 * PERIOD; step++) {
        double c = cos(angle), s = sin(angle), fx = 0, fy = 0, torque = 0;
        int16_t readings[3];
        for (int k = 0; k < 3; k++) {
            double rx = c * px[k] - s * py[k], ry = s * px[k] + c * py[k];
            if (step % 20 == 0) {
                double d = hypot(x + rx, y + ry), facing = -((x + rx) * rx + (y + ry) * ry) / (d * RADIUS);
                double counts = 1023 * 1e4 / (1e4 + cell[k] * pow(10 / (ambient + lamp * fmax(facing, 0) / (d * d)), 0.65));
                level[k] = step ? counts + (level[k] - counts) * exp(-20 * STEP / lag) : counts;
            }
            if (step % PERIOD == 0) readings[k] = fmin(fmax(round(level[k] + noise * bell()), 0), 1023);
            double nx = c * ax[k] - s * ay[k], ny = s * ax[k] + c * ay[k], ux = vx - spin * ry, uy = vy + spin * rx;
            double side = ux * nx + uy * ny, slip = k ? 0 : uy * nx - ux * ny - rim;
            double drag = (k ? free_grip : drive_grip) * load / sqrt(side * side + slip * slip + 1e-5);
            double gx = -drag * (side * nx - slip * ny), gy = -drag * (side * ny + slip * nx);
            fx += gx, fy += gy, torque += rx * gy - ry * gx;
            if (k == 0) rim += STEP * (duty - rim / top + drag * slip) / 0.03;
        }
        if (step % PERIOD == 0) skidpad_step(&state, readings, commands + step / PERIOD);
        if (step >= delay) duty = commands[(step - delay) / PERIOD] / 255.0;
        vx += STEP * fx / mass, vy += STEP * fy / mass, spin += STEP * torque / inertia;
        x += STEP * vx, y += STEP * vy, angle += STEP * spin;
        if (x * x + y * y < 0.1 * 0.1) return 1;
    }
    return 0;
}

int main(void) {
    int successes = 0;
    srand48(1);
    for (int n = 0; n < EPISODES; n++) successes += episode();
    printf("%f\n", (double)successes / EPISODES);
}
