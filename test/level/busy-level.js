// A small room in which a restless player meets everything that a level has. It imports nothing, so that a
// process on the built package can use it too.

export const roomBoxes = [
  [
    [-400, -400, -64],
    [400, 400, 0],
  ],
  [
    [-400, -400, 400],
    [400, 400, 464],
  ],
  [
    [-464, -464, -64],
    [-400, 464, 464],
  ],
  [
    [400, -464, -64],
    [464, 464, 464],
  ],
  [
    [-400, -464, -64],
    [400, -400, 464],
  ],
  [
    [-400, 400, -64],
    [400, 464, 464],
  ],
];

export const busyData = {
  triggers: [
    {
      box: [
        [-400, -60, 0],
        [400, -50, 400],
      ],
      timer: 'start',
    },
    {
      box: [
        [-400, 100, 0],
        [400, 110, 400],
      ],
      timer: 'checkpoint',
    },
    {
      box: [
        [-400, 250, 0],
        [400, 260, 400],
      ],
      timer: 'stop',
    },
    {
      box: [
        [-400, -400, 0],
        [-250, 0, 8],
      ],
      launch: { target: [0, 0, 250], waitMs: 100 },
    },
    {
      box: [
        [350, -400, 0],
        [400, 100, 400],
      ],
      teleport: { origin: [0, -100, 60], yaw: 100 },
    },
    {
      box: [
        [-400, 350, 0],
        [0, 400, 400],
      ],
      respawn: true,
    },
  ],
  platforms: [
    {
      box: [
        [-80, -80, -16],
        [80, 80, 0],
      ],
      path: [
        { offset: [150, -200, -10], waitMs: 300 },
        { offset: [150, -200, 390], speed: 300 },
      ],
    },
    {
      box: [
        [-60, -60, 0],
        [60, 60, 12],
      ],
      path: [{ offset: [-330, 170, 0] }, { offset: [330, 60, 0], speed: 250 }],
      ease: true,
    },
    {
      box: [
        [-20, -100, 0],
        [20, 100, 120],
      ],
      path: [{ offset: [-200, 300, 0], speed: 400 }, { offset: [390, 300, 0] }],
    },
  ],
};
